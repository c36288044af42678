// Puts the hooks and the MCP server into coding agents' settings, and takes them out again.
import * as v from "valibot";
import { PROVIDER_NAMES, PROVIDERS } from "../../agents/index.ts";
import type { Provider } from "../../agents/provider.ts";
import { withHooks, withoutHooks } from "../../agents/settings/hooks.ts";
import { withoutServer, withServer } from "../../agents/settings/server.ts";
import { Failure } from "../../core/failure.ts";
import { PLATFORM } from "../../host/environment.ts";
import { exists } from "../../host/files.ts";
import { worktreeFolders } from "../../host/git/worktrees.ts";
import { launcherUpdate } from "../../host/launcher-script.ts";
import { LAUNCHER, launcherPath } from "../../host/launcher.ts";
import { Changes, SettingsChange } from "../../host/settings/planned-changes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hookFiles, providersInUse, readWiring, textNamingUs } from "./agent-status.ts";
import {
  exclude,
  isExcluded,
  needsEveryTool,
  switchAllOff,
  switchesOn,
  switchOn,
  switchOnAutoSync,
  switchOnFillPolicy,
} from "./switches.ts";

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

export interface InstallInput {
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

/** Git's list of excluded files is one for all worktrees, so a line stays while another of them needs it. */
async function neededElsewhere({ git, top }: Workspace, files: string[]): Promise<string[]> {
  const others = (await worktreeFolders(git)).filter((path) => path !== top);
  return files.filter((file) => others.some((other) => textNamingUs(other, file)));
}

const providersNamed = (names: string[]): Provider[] => PROVIDERS.filter(({ name }) => names.includes(name));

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
  const update = launcherUpdate(workspace.variables);
  const action = exists(launcherPath(workspace.variables)) ? "updated" : "created";
  if (update) changes.step({ target: LAUNCHER, action, what: ["how the hooks find this program"] }, update);
  if (ask_before_full && local) switchOn(workspace, changes, "askBeforeFull");
  else if (ask_before_full) switchOnFillPolicy(changes);
  const remote = auto_sync ? switchOnAutoSync(workspace, changes) : undefined;
  if (!dry_run) await changes.make();
  if (local && !dry_run) {
    for (const each of providers) if (needsEveryTool(each, on)) warnOfNarrowHook(workspace, each);
  }
  return { dry_run, agents, changes: changes.list(), remote };
}

export async function uninstallHooks(
  workspace: Workspace,
  { provider, dry_run = false, local = false }: InstallInput,
): Promise<Pick<Installed, "dry_run" | "changes">> {
  const providers = provider ? providersNamed(provider) : PROVIDERS;
  const changes = await Changes.in(workspace);
  const personal = providers.map(({ wiring }) => wiring.localFile);
  const isMeant = (file: string): boolean =>
    !local || !changes.isTracked(file) && (personal.includes(file) || isExcluded(workspace, file));
  const clear = (file: string, what: string, without: (text: string) => string | undefined): void => {
    if (isMeant(file) && textNamingUs(workspace.top, file)) {
      changes.edit(file, what, (text) => text && without(text));
    }
  };
  for (const each of providers) {
    for (const file of hookFiles(each)) clear(file, `${each.title} hooks`, (text) => withoutHooks(each, file, text));
    const { serverFile } = each.wiring;
    clear(serverFile, `${each.title} MCP server`, (text) => withoutServer(each.wiring, text));
  }
  const files = providers.flatMap((each) => [...hookFiles(each), each.wiring.serverFile]);
  const needed = await neededElsewhere(workspace, files);
  exclude(workspace, changes, files.filter((file) => !needed.includes(file)), false);
  if (!provider) switchAllOff(workspace, changes);
  if (!dry_run) await changes.make();
  return { dry_run, changes: changes.list() };
}
