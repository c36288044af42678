import { Failure } from "../../core/failure.ts";
import { suggestion } from "../../core/suggest.ts";
import type { Environment } from "../environment.ts";
import { personalSettings } from "../settings/personal.ts";
import { readContinuity } from "../state/continuity.ts";

function known(name: string, remotes: string[], source: string): string {
  if (remotes.includes(name)) return name;
  // The name is not repeated: a URL given in its place may hold a password.
  const advice = remotes.length > 0 ? suggestion(name, remotes) : "It has none.";
  const message = `${source} names no remote of this clone. ${advice} Run git remote add NAME URL to add one.`;
  throw new Failure("missing", "remote_unknown", message);
}

/** The one asked for or configured, else the last synced with, the branch's upstream, `origin` or the only one. */
export async function chooseRemote(env: Environment, asked?: string): Promise<string | undefined> {
  const config = await env.config();
  const remotes = config.remotes();
  if (asked !== undefined) return known(asked, remotes, "--remote");
  const { remote: configured } = personalSettings(config);
  if (configured) return known(configured, remotes, "majordomus.remote in git's config");
  const checkout = (await env.repository()).top === undefined ? undefined : await env.checkout();
  return [
    checkout && readContinuity(checkout.state).last_sync?.remote,
    checkout?.branch && config.get(`branch.${checkout.branch}.remote`),
    "origin",
    remotes.length === 1 ? remotes[0] : undefined,
  ].find((name) => name && remotes.includes(name));
}
