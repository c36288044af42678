// Tells an agent, once, of each thing that automatic sync could not send from here.
import { describeHostRefusal } from "../../core/autosave/refusal.ts";
import { describeStayed } from "../../core/autosave/stayed.ts";
import { lines } from "../../core/text.ts";
import { changeSession, readSession } from "../../workspace/state/agent-sessions.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import type { Call } from "./call.ts";

export async function announceStayed({ workspace: { state, stateKey }, key }: Call): Promise<string | undefined> {
  const saved = await new LenientReader().attempt(() => readContinuity(state));
  const { branches = {}, other_work = [], host_refusal } = saved ?? {};
  const own = branches[stateKey]?.via === "published" ? branches[stateKey].record : undefined;
  const stayed = other_work.find(({ record }) => record === own)?.stayed?.filter(({ why }) => why !== "refused") ?? [];
  const names = [...stayed.map(({ what, why, path }) => `${what} ${why} ${path}`), ...host_refusal ? ["host"] : []];
  if (names.join() === (readSession(state, key).stayed ?? []).join()) return undefined;
  const { stayed: known = [] } = await changeSession(state, key, { stayed: names });
  const fresh = stayed.filter((_, at) => !known.includes(names[at]));
  const news = lines(
    fresh.length > 0 && describeStayed(fresh, "this machine"),
    host_refusal && !known.includes("host") && describeHostRefusal(host_refusal),
  );
  return news
    ? `Majordomus has saved the work for the user's other machines, but not all of it. Tell the user.\n${news}`
    : undefined;
}
