import { join } from "node:path";
import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { readText } from "../../host/files.ts";
import { PROVIDERS } from "../../providers/index.ts";
import { withoutHooks } from "../../providers/settings/hooks.ts";
import { withoutServer } from "../../providers/settings/server.ts";
import { defineOperation, described, flag } from "../operation.ts";
import { Change, Changes, describeChanges } from "./changes.ts";
import { hookFiles, ProviderNames, providersNamed } from "./choice.ts";
import { exclude, switchAllOff } from "./switches.ts";

export default defineOperation({
  command: "capture uninstall",
  summary: "Take the hooks and the MCP server out of the agents' settings",
  details: "Without --provider it also switches off this clone's automatic sync. Handovers and records stay.",
  example: "majordomus capture uninstall --provider codex",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    provider: v.optional(described(ProviderNames, "An agent to take them from, instead of all", "NAME")),
    dry_run: flag("Show what would change, and change nothing"),
  }),
  output: v.object({ dry_run: v.boolean(), changes: v.array(Change) }),
  async run({ provider, dry_run = false }, env) {
    const checkout = await env.checkout();
    const providers = provider ? providersNamed(provider) : PROVIDERS;
    const changes = await Changes.in(checkout);
    // A file that never names us is not opened for editing, so a fault in it is no obstacle.
    const clear = (file: string, what: string, without: (text: string) => string | undefined): void => {
      if (readText(join(checkout.top, file))?.includes("majordomus")) {
        changes.edit(file, what, (text) => text && without(text));
      }
    };
    for (const each of providers) {
      for (const file of hookFiles(each)) clear(file, `${each.title} hooks`, (text) => withoutHooks(each, file, text));
      const { serverFile } = each.wiring;
      clear(serverFile, `${each.title} MCP server`, (text) => withoutServer(serverFile, text));
    }
    exclude(checkout, changes, providers.flatMap((each) => [...hookFiles(each), each.wiring.serverFile]), false);
    if (!provider) await switchAllOff(checkout, changes);
    if (!dry_run) await changes.make();
    return { dry_run, changes: changes.list() };
  },
  text: ({ dry_run, changes }, paint) =>
    changes.length > 0 ? lines(describeChanges(changes, dry_run, paint)) : "Nothing of majordomus is installed here.",
});
