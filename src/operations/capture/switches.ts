// What an install changes besides the agents' own files: git's config, the policy and the list of excluded files.
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { POLICY_FILE } from "../../core/settings/defaults.ts";
import { SettingsEdit } from "../../core/settings/edit.ts";
import { parsePolicy } from "../../core/settings/parse.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { readText, replaceFile } from "../../host/files.ts";
import { chooseRemote } from "../../host/store/remote.ts";
import type { Changes } from "./changes.ts";

const SWITCHES = { autoSync: "automatic sync", askBeforeFull: "asking for a handover before the window fills" };
type Switch = keyof typeof SWITCHES;

export async function switchOn(env: Environment, changes: Changes, name: Switch): Promise<void> {
  const [{ git }, config] = await Promise.all([env.checkout(), env.config()]);
  const key = `majordomus.${name}`;
  if (config.isOn(key.toLowerCase())) return;
  const change = { target: `git config ${key}`, action: "updated" as const, what: [`${SWITCHES[name]} is on`] };
  changes.step(change, () => git.text(["config", "--local", "--replace-all", key, "true"]));
}

/** Only this clone's own switches: one in the global config is for other repositories too. */
export async function switchAllOff({ git }: Checkout, changes: Changes): Promise<void> {
  for (const [name, what] of Object.entries(SWITCHES)) {
    const key = `majordomus.${name}`;
    if (await git.optional(["config", "--local", "--type=bool", key]) !== "true") continue;
    const change = { target: `git config ${key}`, action: "removed" as const, what: [what] };
    changes.step(change, () => git.text(["config", "--local", "--unset-all", key]));
  }
}

/** Gives the remote that records will go to. */
export async function switchOnAutoSync(env: Environment, changes: Changes): Promise<string> {
  const remote = await chooseRemote(env);
  if (remote === undefined) {
    const remedy = "Run git remote add origin URL, or git config majordomus.remote NAME to choose among several.";
    throw new Failure("missing", "no_remote", `--auto-sync needs a remote to sync with. ${remedy}`);
  }
  await switchOn(env, changes, "autoSync");
  return remote;
}

export function switchOnFillPolicy(changes: Changes): void {
  changes.edit(POLICY_FILE, `${SWITCHES.askBeforeFull} is on`, (text = "") => {
    const file = { name: POLICY_FILE, text };
    if (parsePolicy(file).handoverOnFill) return text;
    const edit = new SettingsEdit(file);
    edit.set(["session", "handover_on_fill"], "true");
    return edit.toString();
  });
}

/** Each of our lines follows this one, so that a line that the user wrote is never taken for ours. */
const EXCLUDED = "# majordomus capture install --local";

/** Keeps the files out of `git status` in this clone alone, or lets them back in. */
export function exclude({ commonDirectory }: Checkout, changes: Changes, files: string[], wanted: boolean): void {
  const path = join(commonDirectory, "info", "exclude");
  let text = readText(path) ?? "";
  const lines = (file: string): string => `${EXCLUDED}\n/${file}\n`;
  const changing = [...new Set(files)].filter((file) => text.includes(lines(file)) !== wanted);
  if (changing.length === 0) return;
  for (const file of changing) {
    text = wanted ? text.replace(/[^\n]$/, "$&\n") + lines(file) : text.replace(lines(file), "");
  }
  const what = [`git ${wanted ? "ignores" : "no longer ignores"} ${changing.join(", ")}`];
  changes.step({ target: ".git/info/exclude", action: "updated", what }, () => replaceFile(path, text, 0o644));
}
