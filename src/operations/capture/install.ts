import { existsSync } from "node:fs";
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { lines } from "../../core/text.ts";
import type { Checkout } from "../../host/checkout.ts";
import { launcherUpdate } from "../../host/launcher-script.ts";
import { LAUNCHER, launcherPath } from "../../host/launcher.ts";
import { providerNamed } from "../../providers/index.ts";
import type { Provider } from "../../providers/provider.ts";
import { withHooks } from "../../providers/settings/hooks.ts";
import { withServer } from "../../providers/settings/server.ts";
import { defineOperation, described, flag } from "../operation.ts";
import { Change, Changes, describeChanges } from "./changes.ts";
import { ProviderNames, providersInUse, providersNamed } from "./choice.ts";
import { exclude, switchOn, switchOnAutoSync, switchOnFillPolicy } from "./switches.ts";
import { inspect } from "./wiring.ts";

const Agent = v.object({
  provider: v.string(),
  /** Whether each is in place afterwards. Only `--local` leaves one out, where the file for it is committed. */
  hooks: v.boolean(),
  mcp: v.boolean(),
});
type Agent = v.InferOutput<typeof Agent>;

function wire(changes: Changes, checkout: Checkout, provider: Provider, local: boolean): Agent {
  const { wiring, title } = provider;
  const present = inspect(checkout.top, provider);
  const file = local && wiring.localFile || wiring.file;
  const mayEdit = (name: string): boolean => !local || !changes.isTracked(name);
  const hooked = local && present.missing.length === 0;
  if (mayEdit(file) && !hooked) changes.edit(file, `${title} hooks`, (text) => withHooks(provider, file, text));
  const { serverFile } = wiring;
  if (mayEdit(serverFile)) changes.edit(serverFile, `${title} MCP server`, (text) => withServer(serverFile, text));
  return { provider: provider.name, hooks: hooked || mayEdit(file), mcp: present.mcp || mayEdit(serverFile) };
}

function advice({ provider, hooks, mcp }: Agent): string {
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
    auto_sync: flag("Publish and sync in the background. Records are as public as the remote is"),
    ask_before_full: flag("Ask the agent once for a handover before its context window fills"),
  }),
  output: v.object({
    dry_run: v.boolean(),
    agents: v.array(Agent),
    changes: v.array(Change),
    /** With `--auto-sync`, where records will go. */
    remote: v.optional(v.string()),
  }),
  async run({ provider, dry_run = false, local = false, auto_sync, ask_before_full }, env) {
    const checkout = await env.checkout();
    const providers = provider ? providersNamed(provider) : providersInUse(checkout.top, env.variables);
    const changes = await Changes.in(checkout);
    const agents = providers.map((each) => wire(changes, checkout, each, local));
    const shared = providers.flatMap(({ wiring }) => [wiring.file, wiring.serverFile]);
    exclude(checkout, changes, local ? changes.list().map(({ target }) => target) : shared, local);
    const update = launcherUpdate(env.variables);
    const action = existsSync(launcherPath(env.variables)) ? "updated" : "created";
    if (update) changes.step({ target: LAUNCHER, action, what: ["how the hooks find this program"] }, update);
    if (ask_before_full && local) await switchOn(env, changes, "askBeforeFull");
    else if (ask_before_full) switchOnFillPolicy(changes);
    const remote = auto_sync ? await switchOnAutoSync(env, changes) : undefined;
    if (!dry_run) await changes.make();
    return { dry_run, agents, changes: changes.list(), remote };
  },
  exit: ({ agents }) => agents.every(({ hooks }) => hooks) ? EXIT.done : EXIT.declined,
  text: ({ dry_run, agents, changes, remote }, paint) =>
    lines(
      changes.length > 0 ? describeChanges(changes, dry_run, paint) : "Nothing to change.",
      "",
      remote && `Automatic sync sends handovers to the remote ${remote}. Records are as public as that remote is.`,
      agents.filter(({ hooks, mcp }) => !dry_run || !hooks || !mcp).map(advice),
      dry_run ? "Nothing was changed." : "majordomus capture status shows whether the hooks have run.",
    ),
});
