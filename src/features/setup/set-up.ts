// The whole of `setup`: the key and its name, the agents' hooks and, when asked, hands-off.
import * as v from "valibot";
import { PROVIDER_NAMES, providerNamed } from "../../agents/index.ts";
import { deviceName } from "../../core/device-name.ts";
import { asFailure } from "../../core/failure.ts";
import { type DeviceKey, ensureDeviceKey, findDeviceKey, isNamed, labelDevice } from "../../host/device.ts";
import { markSetUp } from "../../host/set-up-clones.ts";
import { isHandsOff, isSwitchedOn } from "../../host/settings/personal.ts";
import { Changes, SettingsChange } from "../../host/settings/planned-changes.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { refreshConfig } from "../../workspace/open.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import { openStore } from "../../workspace/store/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Label } from "../inputs.ts";
import { codeOf, listPairs, Pair, ThisDevice } from "../people/pair.ts";
import { privacyOfClone } from "../privacy/clone.ts";
import { providersInUse } from "./agent-status.ts";
import { Content, contentOf, type OptOuts, planContent } from "./content.ts";
import { type Installed, installHooks, type InstallInput, WiredAgent } from "./install.ts";
import { remoteNeededBy, switchOn } from "./switches.ts";

/** Names of agents. The flag may be repeated, or hold several between commas. */
export const ProviderNames = v.pipe(
  v.array(v.string()),
  v.transform((given) => given.flatMap((names) => names.split(",")).map((name) => name.trim())),
  v.array(v.picklist(PROVIDER_NAMES)),
);

export const SetUp = v.object({
  ...ThisDevice,
  changes: v.array(SettingsChange),
  agents: v.array(v.object({
    ...WiredAgent.entries,
    title: v.string(),
    /** What a person must do before it runs the hooks. */
    approval: v.string(),
    /** It shows how full its window is, so it can be asked for a handover in time. */
    can_be_asked: v.boolean(),
  })),
  /** The agents whose hooks had to go into a committed file. */
  committed_hooks: v.array(v.string()),
  /** Where records go. */
  remote: v.optional(v.string()),
  url: v.optional(v.string()),
  auto_sync: v.boolean(),
  hands_off: v.boolean(),
  ...Content.entries,
  private: v.boolean(),
  pairs: v.array(Pair),
});
export type SetUp = v.InferOutput<typeof SetUp>;

interface SetUpInput extends OptOuts {
  hands_off?: boolean;
  private?: boolean;
  provider?: string[];
  label?: string;
}

/** Asks until `read` accepts the answer. Undefined for a bare Enter, and when nobody is at a terminal. */
async function ask<T>(
  { terminal }: Workspace,
  question: string,
  read: (typed: string) => v.SafeParseResult<v.GenericSchema<unknown, T>>,
  rule: string,
): Promise<T | undefined> {
  if (!terminal.interactive) return undefined;
  for (;;) {
    const typed = (await terminal.ask(question)).trim();
    if (typed === "") return undefined;
    const parsed = read(typed);
    if (parsed.success) return parsed.output;
    terminal.notice(rule);
  }
}

const Yes = v.pipe(v.string(), v.regex(/^(y|yes|n|no)$/i), v.transform((word) => /^y/i.test(word)));

async function confirm(workspace: Workspace, question: string): Promise<boolean> {
  return await ask(workspace, `${question} [y/N] `, (typed) => v.safeParse(Yes, typed), "Type y or n.") ?? false;
}

function askForLabel(workspace: Workspace): Promise<string | undefined> {
  const question = "A name for this machine, such as laptop. Every record shows it (Enter for none): ";
  return ask(workspace, question, (typed) => v.safeParse(Label, typed), "That is too long for a name.");
}

async function findOrAskForAgents(workspace: Workspace): Promise<string[]> {
  const found = providersInUse(workspace);
  if (found.length > 0) return found.map(({ name }) => name);
  const named = await ask(
    workspace,
    `No coding agent was found. Which do you use? ${PROVIDER_NAMES.join(", ")} (Enter for none): `,
    (typed) => v.safeParse(ProviderNames, typed.toLowerCase().split(/[\s,]+/)),
    "Type names from that list.",
  );
  return named ?? [];
}

async function askForHandsOff(
  workspace: Workspace,
  remote: string | undefined,
  { no_carry }: OptOuts,
): Promise<boolean> {
  if (remote === undefined || isHandsOff(workspace.config)) return false;
  const what = no_carry ? "handovers" : "handovers and unfinished code";
  const question = `Hands-off: send ${what} to ${remote}, encrypted, and take yours from there, without asking?`;
  return await confirm(workspace, question);
}

const isSetToEncrypt = ({ config }: Workspace): boolean =>
  isSwitchedOn(config, "private") || isSwitchedOn(config, "autoSync");

async function askForPrivacy(workspace: Workspace, remote: string | undefined): Promise<boolean> {
  if (remote === undefined || isSetToEncrypt(workspace)) return false;
  return await confirm(workspace, `Encrypt handovers, so that only your paired devices can read them on ${remote}?`);
}

/** Hooks go where there is nothing to commit, unless the only file that an agent has for them is committed. */
async function planInstalls(workspace: Workspace, provider: string[], handsOff: boolean): Promise<InstallInput[]> {
  const local = { provider, local: true, auto_sync: handsOff, ask_before_full: handsOff };
  const { agents } = await installHooks(workspace, { ...local, dry_run: true });
  const committed = agents.filter(({ hooks }) => !hooks).map((agent) => agent.provider);
  if (committed.length === 0) return [local];
  // A dry run, so that a file which cannot be edited is refused before anything has changed.
  await installHooks(workspace, { provider: committed, dry_run: true });
  return [{ provider: committed, auto_sync: handsOff }, local];
}

async function makeKey(
  { variables, now }: Workspace,
  before?: DeviceKey,
  label?: string,
): Promise<[DeviceKey, SettingsChange[]]> {
  const isRenamed = label !== undefined && label !== before?.device.label;
  const key = await (isRenamed ? labelDevice(variables, now(), label) : ensureDeviceKey(variables, now()));
  const change: SettingsChange = {
    target: "this device's key",
    action: before ? "updated" : "created",
    what: [`named ${deviceName(key.device.label)}`],
  };
  return [key, before && !isRenamed ? [] : [change]];
}

async function switchOnNow(workspace: Workspace, name: "private" | "autoResume"): Promise<SettingsChange[]> {
  const changes = await Changes.in(workspace);
  switchOn(workspace, changes, name);
  await changes.make();
  return changes.list();
}

function agentsOf({ agents }: Installed): SetUp["agents"] {
  return agents.map((agent) => {
    const { title, approval, gauge } = providerNamed(agent.provider);
    return { ...agent, title, approval, can_be_asked: gauge !== undefined };
  });
}

/** A remote's address without the parts that may hold a password or a token. */
const publicPartOf = (url: string): string => url.replace(/:\/\/.*@/s, "://").replace(/\?.*/s, "");

/** Everything is asked and checked before anything is changed. */
export async function setUp(workspace: Workspace, input: SetUpInput): Promise<SetUp> {
  const remote = ownRemote(workspace);
  const url = workspace.config.get(`remote.${remote}.pushurl`) ?? workspace.config.get(`remote.${remote}.url`);
  const before = await findDeviceKey(workspace.variables);
  if (input.hands_off && remote === undefined) throw remoteNeededBy("--hands-off");
  const needsName = !(before && isNamed(before)) && !workspace.variables.MAJORDOMUS_DEVICE_KEY;
  const label = input.label ?? (needsName ? await askForLabel(workspace) : undefined);
  const providers = input.provider ?? await findOrAskForAgents(workspace);
  const handsOff = input.hands_off ?? await askForHandsOff(workspace, remote, input);
  const isPrivate = input.private ?? (!handsOff && await askForPrivacy(workspace, remote));
  const installs = await planInstalls(workspace, providers, handsOff);
  const content = await Changes.in(workspace);
  planContent(workspace, content, input, { chosen: handsOff, already: isHandsOff(workspace.config) });

  const [key, changes] = await makeKey(workspace, before, label);
  // Before automatic sync is on, so that an open session sends nothing that was declined.
  await content.make();
  if (isPrivate) changes.push(...await switchOnNow(workspace, "private"));
  const installed: Installed[] = [];
  for (const install of installs) {
    installed.push(await installHooks(workspace, install));
    await refreshConfig(workspace);
  }
  changes.push(...installed.flatMap((each) => each.changes));
  if (handsOff) changes.push(...await switchOnNow(workspace, "autoResume"));
  changes.push(...content.list());

  markSetUp(workspace, workspace.variables, []);
  await refreshConfig(workspace);
  // Some clones, such as shallow ones, cannot publish. A warning now is better than a failure in the background.
  const privacy = await openStore(workspace)
    .then(async (opened) => privacyOfClone(opened, await opened.store.at(STORE_REF)))
    .catch((error) => void workspace.terminal.notice(`warning: ${asFailure(error).message}`));
  return {
    device: key.device,
    public_key: key.publicKey,
    code: await codeOf(key),
    changes,
    agents: agentsOf(installed.at(-1)!),
    committed_hooks: installs.length > 1 ? installs[0].provider! : [],
    remote,
    url: url && publicPartOf(url),
    auto_sync: isSwitchedOn(workspace.config, "autoSync"),
    private: privacy !== undefined || isSetToEncrypt(workspace),
    hands_off: isHandsOff(workspace.config),
    ...contentOf(workspace.config),
    pairs: await listPairs(workspace),
  };
}
