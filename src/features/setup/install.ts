// Puts the hooks and the MCP server into the agents' settings in a checkout, which a team can commit.
import * as v from "valibot";
import { lostNotices } from "../../agents/hook-command.ts";
import { PROVIDER_NAMES, PROVIDERS, providersNamed } from "../../agents/index.ts";
import type { Provider } from "../../agents/provider.ts";
import { withHooks } from "../../agents/settings/hooks.ts";
import { withServer } from "../../agents/settings/server.ts";
import { Failure } from "../../core/failure.ts";
import { PLATFORM } from "../../host/environment.ts";
import { exists } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";
import { launcherUpdate } from "../../host/launcher-script.ts";
import { LAUNCHER, launcherPath } from "../../host/launcher.ts";
import { Changes, SettingsChange } from "../../host/settings/planned-changes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { providersInUse, readWiring } from "./agent-status.ts";
import { exclude, needsEveryTool, switchesOn, switchOn, switchOnAutoSync, switchOnFillPolicy } from "./switches.ts";

export const WiredAgent = v.object({
  provider: v.string(),
  /** Whether each is in place afterwards. Only `--local` leaves one out, where the file for it is committed. */
  hooks: v.boolean(),
  mcp: v.boolean(),
});
export type WiredAgent = v.InferOutput<typeof WiredAgent>;

export const Installed = v.object({
  dry_run: v.boolean(),
  agents: v.array(WiredAgent),
  changes: v.array(SettingsChange),
  /** With `--auto-sync`, where records will go. */
  remote: v.optional(v.string()),
});
export type Installed = v.InferOutput<typeof Installed>;

interface InstallInput {
  provider?: string[];
  dry_run?: boolean;
  local?: boolean;
  auto_sync?: boolean;
  ask_before_full?: boolean;
}

/** The events that the shared file already has hooks for. With `--local`, the personal file gets only the others. */
function coveredByShared({ top }: Workspace, provider: Provider, everyTool: boolean): string[] {
  const { events, file, tools } = provider.wiring;
  const shared = readWiring(top, provider, [file]);
  const isTooNarrow = (event: string): boolean => event === tools.event && everyTool && !shared.everyTool;
  return Object.keys(events).filter((event) => !shared.missing.includes(event) && !isTooNarrow(event));
}

function wire(
  changes: Changes,
  workspace: Workspace,
  provider: Provider,
  { local, everyTool }: { local: boolean; everyTool: boolean },
): WiredAgent {
  const { wiring, title } = provider;
  const present = readWiring(workspace.top, provider);
  const file = local && wiring.localFile || wiring.file;
  const mayEdit = (name: string): boolean => !local || !changes.isTracked(name);
  const covered = file === wiring.file ? [] : coveredByShared(workspace, provider, everyTool);
  if (mayEdit(file) && covered.length < Object.keys(wiring.events).length) {
    const options = { everyTool, platform: PLATFORM, covered };
    changes.edit(file, `${title} hooks`, (text) => withHooks(provider, file, text, options));
  }
  const { serverFile } = wiring;
  if (mayEdit(serverFile)) {
    changes.edit(serverFile, `${title} MCP server`, (text) => withServer(wiring, text, PLATFORM));
  }
  const isHooked = present.missing.every((event) => wiring.later?.includes(event));
  return { provider: provider.name, hooks: isHooked || mayEdit(file), mcp: present.mcp || mayEdit(serverFile) };
}

/** The files that a shared install has written, and that may be about to be committed. */
function sharedFiles({ top }: Workspace, provider: Provider): string[] {
  const { file, serverFile } = provider.wiring;
  const { files, mcp } = readWiring(top, provider, [file]);
  return mcp ? [...files, serverFile] : files;
}

function requireProviders(workspace: Workspace): Provider[] {
  const found = providersInUse(workspace);
  if (found.length > 0) return found;
  const remedy = `Name yours with --provider: ${PROVIDER_NAMES.join(", ")}.`;
  throw new Failure("missing", "no_provider", `No coding agent has settings in this checkout or your home. ${remedy}`);
}

/** `--local` cannot widen a hook that is in a committed file. */
function warnOfNarrowHook({ top, terminal }: Workspace, provider: Provider): void {
  const { files: [file], everyTool } = readWiring(top, provider);
  if (!file || everyTool) return;
  const cause = `${file} is committed, and has ${provider.title} run its hook after few tools`;
  const remedy = `Run majordomus capture install --provider ${provider.name} to change it.`;
  terminal.notice(`warning: ${cause}, so a long turn goes unwatched. ${remedy}`);
}

export function planLauncher(changes: Changes, variables: Variables): void {
  const update = launcherUpdate(variables, lostNotices(PROVIDERS));
  const action = exists(launcherPath(variables)) ? "updated" : "created";
  if (update) changes.step({ target: LAUNCHER, action, what: ["how the hooks find this program"] }, update);
}

export async function installHooks(
  workspace: Workspace,
  { provider, dry_run = false, local = false, auto_sync, ask_before_full }: InstallInput,
): Promise<Installed> {
  const providers = provider ? providersNamed(provider) : requireProviders(workspace);
  const changes = await Changes.in(workspace);
  // A broken policy is for the commands that use it to report.
  const before = await switchesOn(workspace).catch(() => undefined);
  const on = { autoSync: auto_sync || before?.autoSync, askBeforeFull: ask_before_full || before?.askBeforeFull };
  const agents = providers.map((each) =>
    wire(changes, workspace, each, { local, everyTool: needsEveryTool(each, on) })
  );
  const toCommit = providers.flatMap((each) => sharedFiles(workspace, each));
  const own = changes.list().map(({ target }) => target).filter((file) => !toCommit.includes(file));
  const shared = providers.flatMap(({ wiring }) => [wiring.file, wiring.serverFile]);
  exclude(workspace, changes, local ? own : shared, local);
  planLauncher(changes, workspace.variables);
  if (ask_before_full && local) switchOn(workspace, changes, "askBeforeFull");
  else if (ask_before_full) switchOnFillPolicy(changes);
  const remote = auto_sync ? switchOnAutoSync(workspace, changes) : undefined;
  if (!dry_run) await changes.make();
  if (local && !dry_run) {
    for (const each of providers) if (needsEveryTool(each, on)) warnOfNarrowHook(workspace, each);
  }
  return { dry_run, agents, changes: changes.list(), remote };
}
