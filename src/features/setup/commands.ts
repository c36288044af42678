// The commands that set up a clone and its coding agents.
import * as v from "valibot";
import { PROVIDER_NAMES, providerNamed } from "../../agents/index.ts";
import { EXIT } from "../../core/failure.ts";
import { lines } from "../../core/text.ts";
import type { Terminal } from "../../host/invocation.ts";
import { SettingsChange } from "../../host/settings/planned-changes.ts";
import { inCheckout } from "../../workspace/open.ts";
import { Label, ProviderNames } from "../inputs.ts";
import { defineOperation, described, flag } from "../operation.ts";
import { mergeAdvice } from "../people/results.ts";
import { pinIdentity } from "./init.ts";
import { installHooks, uninstallHooks } from "./install.ts";
import { Initialised, Installed, type PrePush, SetUp, type WiredAgent } from "./results.ts";
import { type Questions, setUp } from "./set-up.ts";
import { describeChanges, describeSetUp } from "./wording.ts";

const Yes = v.pipe(v.string(), v.regex(/^(y|yes|n|no)$/i), v.transform((word) => /^y/i.test(word)));

/** Asks until the answer fits. Undefined for a bare Enter. */
async function answer<T>(
  terminal: Terminal,
  question: string,
  read: (typed: string) => v.SafeParseResult<v.GenericSchema<unknown, T>>,
  rule: string,
): Promise<T | undefined> {
  for (;;) {
    const typed = (await terminal.ask(question)).trim();
    if (typed === "") return undefined;
    const parsed = read(typed);
    if (parsed.success) return parsed.output;
    terminal.notice(rule);
  }
}

const questionsOn = (terminal: Terminal): Questions => ({
  label: () =>
    answer(
      terminal,
      "A name for this machine, such as laptop. Every record shows it (Enter for none): ",
      (typed) => v.safeParse(Label, typed),
      "That is too long for a name.",
    ),
  providers: () =>
    answer(
      terminal,
      `No coding agent was found. Which do you use? ${PROVIDER_NAMES.join(", ")} (Enter for none): `,
      (typed) => v.safeParse(ProviderNames, typed.toLowerCase().split(/[\s,]+/)),
      "Type names from that list.",
    ),
  private: (remote) =>
    answer(
      terminal,
      `Encrypt handovers, so that only your paired devices can read them on ${remote}? [y/N] `,
      (typed) => v.safeParse(Yes, typed),
      "Type y or n.",
    ),
  handsOff: (remote) =>
    answer(
      terminal,
      `Hands-off: send handovers to ${remote}, encrypted, and resume yours, without asking? [y/N] `,
      (typed) => v.safeParse(Yes, typed),
      "Type y or n.",
    ),
});

export const setupCommand = defineOperation({
  command: "setup",
  summary: "Set up this machine in this clone: its key, its name and the hooks of your coding agents",
  details: "On a terminal it asks for what the flags leave open. It leaves nothing to commit, unless an agent keeps "
    + "its hooks in a file that is already committed. Running it again is safe, and turns nothing off: "
    + "capture uninstall does that.",
  example: "majordomus setup --hands-off --provider claude-code --label laptop",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    hands_off: flag(
      "Sync in the background, encrypted, ask for a handover before the window fills, and resume at a start",
    ),
    private: flag("Encrypt every handover to this device and those paired with it"),
    provider: v.optional(described(ProviderNames, "An agent to set up, instead of those found in use", "NAME")),
    label: v.optional(described(Label, "This machine's name, which every record shows", "NAME")),
  }),
  output: SetUp,
  run: inCheckout((workspace, input) =>
    setUp(workspace, input, workspace.terminal.interactive ? questionsOn(workspace.terminal) : undefined)
  ),
  text: describeSetUp,
});

function prePushRows({ installed, path, line }: v.InferOutput<typeof PrePush>): string[] {
  return installed
    ? [`The pre-push hook is at ${path}.`]
    : [`Your hooks were left alone. To check pushes, add this line to ${path}:`, `  ${line}`];
}

export const initCommand = defineOperation({
  command: "init",
  summary: "Pin the repository's identity in a tracked settings file",
  details: "Nothing else needs it first. The pin lets shallow clones, as in CI, tell which records are this "
    + "repository's, and outlives a merge of unrelated history. It can be run again.",
  example: "majordomus init --pre-push",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ pre_push: flag("Also install the git hook that holds a pushed branch to its task's scope") }),
  output: Initialised,
  run: inCheckout(pinIdentity),
  text: (result) =>
    lines(
      result.repository
        ? [`The repository's identity is pinned as ${result.repository}.`, mergeAdvice(result)]
        : "There is no commit yet, so nothing was pinned. Run majordomus init again after the first commit.",
      result.pre_push && prePushRows(result.pre_push),
    ),
});

function advice({ provider, hooks, mcp }: WiredAgent): string {
  const { title, approval, wiring } = providerNamed(provider);
  const left = (file: string, what: string): string =>
    `${file} is committed, so --local leaves ${what} out. Install without --local to change it.`;
  if (!hooks) return `${title}: ${left(wiring.localFile ?? wiring.file, "the hooks")}`;
  return `${title}: ${approval}${mcp ? "" : ` ${left(wiring.serverFile, "the MCP server")}`}`;
}

export const captureInstallCommand = defineOperation({
  command: "capture install",
  summary: "Make coding agents get a briefing at the start and leave a handover at the end",
  details: "Adds hooks and the MCP server to each agent's settings in this checkout, and keeps all else there. "
    + "The files hold no path of this machine, so they can be committed.",
  example: "majordomus capture install --provider claude-code --auto-sync",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    provider: v.optional(described(ProviderNames, "An agent to set up, instead of those found in use", "NAME")),
    dry_run: flag("Show what would change, and change nothing"),
    local: flag("For you alone: change no committed file, and keep new ones out of git status"),
    auto_sync: flag("Publish and sync in the background, encrypted to this device and those paired with it"),
    ask_before_full: flag("Ask the agent once for a handover before its context window fills"),
  }),
  output: Installed,
  run: inCheckout(installHooks),
  exit: ({ agents }) => agents.every(({ hooks }) => hooks) ? EXIT.done : EXIT.declined,
  text: ({ dry_run, agents, changes, remote }, paint, { local }) =>
    lines(
      changes.length > 0 ? describeChanges(changes, dry_run, paint) : "Nothing to change.",
      "",
      remote
        && `Automatic sync sends handovers to the remote ${remote}. They are encrypted, and only paired devices can read them: run majordomus pair.`,
      agents.filter(({ hooks, mcp }) => !dry_run || !hooks || !mcp).map(advice),
      local && "A new worktree gets none of these files. Run majordomus capture install --local in it too.",
      dry_run ? "Nothing was changed." : "majordomus capture status shows whether the hooks have run.",
    ),
});

export const captureUninstallCommand = defineOperation({
  command: "capture uninstall",
  summary: "Take the hooks and the MCP server out of the agents' settings",
  details:
    "Without --provider it also switches off this clone's automatic sync and resume. Handovers and records stay.",
  example: "majordomus capture uninstall --provider codex",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    provider: v.optional(described(ProviderNames, "An agent to take them from, instead of all", "NAME")),
    dry_run: flag("Show what would change, and change nothing"),
    local: flag("Undo only what capture install --local did, and change no committed file"),
  }),
  output: v.object({ dry_run: v.boolean(), changes: v.array(SettingsChange) }),
  run: inCheckout(uninstallHooks),
  text: ({ dry_run, changes }, paint, { local }) =>
    changes.length > 0
      ? lines(describeChanges(changes, dry_run, paint))
      : `Nothing of majordomus is installed here${local ? " with --local" : ""}.`,
});
