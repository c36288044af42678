import * as v from "valibot";
import { Change } from "../../core/results/setup.ts";
import { lines } from "../../core/text.ts";
import { describeChanges } from "../../core/wording/setup.ts";
import { uninstallHooks } from "../../workflows/setup/install.ts";
import { ProviderNames } from "../inputs.ts";
import { defineOperation, described, flag } from "../operation.ts";

export default defineOperation({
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
  output: v.object({ dry_run: v.boolean(), changes: v.array(Change) }),
  run: (input, env) => uninstallHooks(env, input),
  text: ({ dry_run, changes }, paint, { local }) =>
    changes.length > 0
      ? lines(describeChanges(changes, dry_run, paint))
      : `Nothing of majordomus is installed here${local ? " with --local" : ""}.`,
});
