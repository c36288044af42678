// The commands that set up a clone and its coding agents.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { lines } from "../../core/text.ts";
import { SettingsChange } from "../../host/settings/planned-changes.ts";
import { inCheckout } from "../../workspace/open.ts";
import { Label } from "../inputs.ts";
import { defineOperation, described, flag } from "../operation.ts";
import { Installed, installHooks, uninstallHooks } from "./install.ts";
import { ProviderNames, SetUp, setUp } from "./set-up.ts";
import { describeChanges, describeSetUp, installAdvice } from "./wording.ts";

export const setupCommand = defineOperation({
  command: "setup",
  summary: "Set up this machine in this clone: its key, its name and the hooks of your coding agents",
  details: "On a terminal it asks for what the flags leave open. It leaves nothing to commit, unless an agent keeps "
    + "its hooks in a file that is already committed. Running it again is safe. Where hands-off is on, that "
    + "turns on code and quotations unless you have opted out. capture uninstall turns hands-off off.",
  example: "majordomus setup --hands-off --provider claude-code --label laptop",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    hands_off: flag("Send words, code and quotations in the background, encrypted, and take them at a session's start"),
    no_carry: flag("Keep hands-off from sending or taking code"),
    no_quotes: flag("Keep hands-off from quoting your requests and the agent's replies"),
    private: flag("Encrypt every handover to this device and those paired with it"),
    provider: v.optional(described(ProviderNames, "An agent to set up, instead of those found in use", "NAME")),
    label: v.optional(described(Label, "This machine's name, which every record shows", "NAME")),
  }),
  output: SetUp,
  run: inCheckout(setUp),
  text: describeSetUp,
});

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
      agents.filter(({ hooks, mcp }) => !dry_run || !hooks || !mcp).map(installAdvice),
      local && "A new worktree gets none of these files. Run majordomus capture install --local in it too.",
      dry_run ? "Nothing was changed." : "majordomus capture status shows whether the hooks have run.",
    ),
});

export const captureUninstallCommand = defineOperation({
  command: "capture uninstall",
  summary: "Take the hooks and the MCP server out of the agents' settings",
  details:
    "Without --provider it also switches off hands-off and automatic sync in this clone. Handovers and records stay.",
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
