// Turns one clone off, or takes everything off the machine, and finds what is left.
import { join } from "node:path";
import * as v from "valibot";
import { PROVIDERS, providersNamed } from "../../agents/index.ts";
import type { Provider } from "../../agents/provider.ts";
import { asFailure } from "../../core/failure.ts";
import {
  homeDirectory,
  USER_DATA,
  userCacheDirectory,
  userDataDirectory,
  userStateDirectory,
  withTilde,
} from "../../host/environment.ts";
import { exists, removeAll } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { markSetUp, setUpClones, setUpMark, unmarkSetUp } from "../../host/set-up-clones.ts";
import { commandToUnset, isSwitchedOn, keyInForce } from "../../host/settings/personal.ts";
import { Changes, makeAll, SettingsChange } from "../../host/settings/planned-changes.ts";
import { refreshConfig, requireCheckout, withWorkspace } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { agentsOfUser, readWiring } from "./agent-status.ts";
import { planClearing } from "./checkout-entries.ts";
import { switchAllOff } from "./switches.ts";
import { ByHand, planUserRemoval } from "./user-settings.ts";

const Left = v.object({
  /** The agents that have our hooks in the user's own settings. */
  user_hooks: v.array(v.string()),
  /** Files of a checkout whose hooks go on running. */
  checkout_hooks: v.array(v.string()),
  /** Where automatic sync is on from outside the clone's own config, the command that drops it. */
  unset_auto_sync: v.optional(v.string()),
  /** The clones that could not be turned off. No hook of the user's runs there any more. */
  clones: v.array(v.object({ folder: v.string(), why: v.string() })),
  by_hand: v.array(ByHand),
  /** The folder of this device's key and pairs. */
  key: v.optional(v.string()),
});
type Left = v.InferOutput<typeof Left>;

export const Uninstalled = v.object({
  dry_run: v.boolean(),
  changes: v.array(SettingsChange),
  /** Besides handovers and records. A dry run does not say. */
  left: v.optional(Left),
});
export type Uninstalled = v.InferOutput<typeof Uninstalled>;

export interface UninstallInput {
  provider?: string[];
  dry_run?: boolean;
  local?: boolean;
  all?: boolean;
}

/** The user's hooks stop serving this clone: all of them, or those of the agents that are named. */
function planUnmarking(workspace: Workspace, changes: Changes, named?: Provider[]): void {
  const { commonDirectory, variables } = workspace;
  const mark = setUpMark(commonDirectory, variables);
  const off = named?.filter((one) => agentsOfUser(variables).includes(one) && !mark?.except.includes(one.name));
  if (!mark || off?.length === 0) return;
  const what = off ? off.map(({ title }) => `your ${title} hooks do nothing here`) : ["your hooks do nothing here"];
  changes.step(
    { target: "this clone", action: "updated", what },
    () =>
      off
        ? markSetUp(workspace, variables, [...mark.except, ...off.map(({ name }) => name)])
        : unmarkSetUp(workspace, variables),
  );
}

async function turnOff(
  workspace: Workspace,
  input: UninstallInput,
): Promise<{ changes: SettingsChange[]; left: Partial<Left> }> {
  const named = input.provider && providersNamed(input.provider);
  const { changes } = await planClearing(workspace, named ?? PROVIDERS, input.local || input.all ? "personal" : "all");
  const own = Changes.inHome(workspace.variables);
  if (!named) switchAllOff(workspace, own);
  if (!named || !input.all) planUnmarking(workspace, own, named);
  const made = await makeAll([...changes, own], input.dry_run);
  await refreshConfig(workspace);
  const { config, top } = workspace;
  const checkout_hooks = (named ?? PROVIDERS).flatMap((provider) => readWiring(top, provider).files)
    .map((file) => input.all ? withTilde(join(top, file), workspace.variables) : file);
  const syncs = !named && isSwitchedOn(config, "autoSync");
  return {
    changes: made,
    left: { checkout_hooks, ...syncs && { unset_auto_sync: commandToUnset(config, keyInForce(config, "autoSync")!) } },
  };
}

/** Every clone is turned off first, since the list of them goes with the rest. */
async function clearMachine(invocation: Invocation, input: UninstallInput, left: Left): Promise<SettingsChange[]> {
  const { variables } = invocation;
  const home = Changes.inHome(variables);
  // An agent's folder may have been named by a variable only since `setup`.
  const usual = { HOME: homeDirectory(variables), PATH: variables.PATH };
  for (const provider of input.provider ? providersNamed(input.provider) : PROVIDERS) {
    planUserRemoval(home, provider, variables, left.by_hand);
    const isElsewhere = provider.user.files(usual).server !== provider.user.files(variables).server;
    if (isElsewhere) planUserRemoval(home, provider, usual, left.by_hand);
  }
  const changes: SettingsChange[] = [];
  for (const { folder, isThere } of setUpClones(variables)) {
    const shown = withTilde(folder, variables);
    if (!isThere) {
      left.clones.push({ folder: shown, why: "It has moved or gone." });
      continue;
    }
    try {
      const done = await withWorkspace({ ...invocation, directory: folder }, (workspace) => turnOff(workspace, input));
      if (done.changes.length > 0) {
        changes.push({
          target: shown,
          action: "updated",
          what: [input.provider ? "personal hooks removed" : "turned off"],
        });
      }
      Object.assign(left, done.left, { checkout_hooks: [...left.checkout_hooks, ...done.left.checkout_hooks!] });
    } catch (error) {
      left.clones.push({ folder: shown, why: asFailure(error).message });
    }
  }
  const data = Changes.inHome(variables);
  if (!input.provider && exists(userDataDirectory(variables))) {
    const what = ["how the hooks find this program", "the list of clones"];
    data.step({ target: USER_DATA, action: "removed", what }, () => removeAll(userDataDirectory(variables)));
  }
  const made = await makeAll([home, data], input.dry_run);
  // It is not named, since any command makes it anew.
  const cache = userCacheDirectory(variables);
  if (cache && !input.provider && !input.dry_run) removeAll(cache);
  return [...changes, ...made];
}

export async function uninstall(input: UninstallInput, invocation: Invocation): Promise<Uninstalled> {
  const { variables } = invocation;
  const { dry_run = false } = input;
  const left: Left = { user_hooks: [], checkout_hooks: [], clones: [], by_hand: [] };
  const changes = input.all
    ? await clearMachine(invocation, input, left)
    : await withWorkspace(invocation, async (workspace) => {
      requireCheckout(workspace);
      const done = await turnOff(workspace, input);
      Object.assign(left, done.left);
      return done.changes;
    });
  if (dry_run) return { dry_run, changes };
  const key = exists(userStateDirectory(variables)) ? withTilde(userStateDirectory(variables), variables) : undefined;
  return { dry_run, changes, left: { ...left, user_hooks: agentsOfUser(variables).map(({ name }) => name), key } };
}
