// Reads, checks and rotates the ledger for the `history` commands.
import { Failure } from "../../core/failure.ts";
import { count } from "../../core/text.ts";
import { minutesSince } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import { logEvent, openEpisodes } from "../../workspace/state/episodes.ts";
import { ledgerLines, rotateLedger, type Rotation } from "../../workspace/state/ledger-archive.ts";
import type { LedgerEntry } from "../../workspace/state/ledger.ts";

interface LinePlace {
  path: string;
  line: number;
}

const UNIT_MINUTES: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };

/** A time with no zone is UTC, as the ledger's are. */
function momentOf(since: string, now: Date): number {
  const span = /^(\d{1,6}) ?([mhdw])$/.exec(since);
  if (span) return now.getTime() - Number(span[1]) * UNIT_MINUTES[span[2]] * 60_000;
  const [, date, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::[\d.]+)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(since) ?? [];
  const moment = date ? Date.parse(`${date}T${time}${zone}`) : NaN;
  if (!Number.isNaN(moment)) return moment;
  throw new Failure("usage", "usage", "--since must be a span such as 90m, 12h or 7d, or a time such as 2026-11-02.");
}

export async function readHistory(
  env: Environment,
  { task, event, since, limit = 50 }: { task?: string; event?: string; since?: string; limit?: number },
): Promise<{ events: LedgerEntry[]; more: boolean; skipped: LinePlace[] }> {
  const from = since === undefined ? undefined : momentOf(since, env.now());
  const isWanted = (entry: LedgerEntry): boolean =>
    (task === undefined || entry.task_id === task)
    && (event === undefined || `${entry.event}.`.startsWith(`${event}.`))
    && (from === undefined || typeof entry.ts === "string" && Date.parse(entry.ts) >= from);
  const events: LedgerEntry[] = [];
  const skipped = [];
  for (const { entry, path, line } of ledgerLines((await env.checkout()).state)) {
    if (!entry) skipped.push({ path, line });
    else if (isWanted(entry) && events.push(entry) > limit) break;
  }
  if (skipped.length > 0) {
    const what = `${count(skipped.length, "damaged line")}, the last at line ${skipped[0].line} of ${skipped[0].path}`;
    env.terminal.notice(`warning: Skipped ${what}. Run majordomus history --validate.`);
  }
  return { events: events.slice(0, limit).reverse(), more: events.length > limit, skipped: skipped.reverse() };
}

function problemOf(entry: LedgerEntry | undefined, now: Date): string | undefined {
  if (!entry) return "is torn, or is no JSON object with an event";
  return typeof entry.ts === "string" && minutesSince(entry.ts, now) !== undefined ? undefined : "has no valid ts";
}

export async function validateHistory(
  env: Environment,
): Promise<{ ok: boolean; lines: number; faults: (LinePlace & { problem: string })[] }> {
  const faults = [];
  let total = 0;
  for (const { path, line, entry } of ledgerLines((await env.checkout()).state)) {
    const problem = problemOf(entry, env.now());
    if (problem) faults.push({ path, line, problem });
    total++;
  }
  return { ok: faults.length === 0, lines: total, faults: faults.reverse() };
}

export async function rotateHistory(env: Environment, { keep = 1000 }: { keep?: number }): Promise<Rotation> {
  const { state } = await env.checkout();
  const rotation = await rotateLedger(state, keep, openEpisodes(state).map(({ id }) => id), env.now());
  if (rotation.archive) await logEvent(env, { event: "ledger.rotated", ...rotation });
  return rotation;
}
