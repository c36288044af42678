import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { Installed, WiredAgent } from "../../core/results/setup.ts";
import { lines } from "../../core/text.ts";
import { describeChanges } from "../../core/wording/setup.ts";
import { providerNamed } from "../../providers/index.ts";
import { installHooks } from "../../workflows/setup/install.ts";
import { ProviderNames } from "../inputs.ts";
import { defineOperation, described, flag } from "../operation.ts";

function advice({ provider, hooks, mcp }: WiredAgent): string {
  const { title, approval, wiring } = providerNamed(provider);
  const left = (file: string, what: string): string =>
    `${file} is committed, so --local leaves ${what} out. Install without --local to change it.`;
  if (!hooks) return `${title}: ${left(wiring.localFile ?? wiring.file, "the hooks")}`;
  return `${title}: ${approval}${mcp ? "" : ` ${left(wiring.serverFile, "the MCP server")}`}`;
}

export default defineOperation({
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
  run: (input, env) => installHooks(env, input),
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
