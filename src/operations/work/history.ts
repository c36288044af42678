import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { clip, count, lines, oneLine } from "../../core/text.ts";
import { ledgerLines } from "../../host/state/ledger-archive.ts";
import type { LedgerEntry } from "../../host/state/ledger.ts";
import { amount, defineOperation, option, type Paint } from "../operation.ts";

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

const COMMON = ["ts", "event", "head", "branch", "by", "session", "task_id"];
const shown = (value: unknown): string => oneLine(typeof value === "string" ? value : JSON.stringify(value));

function entryText(entry: Record<string, unknown>, paint: Paint): string {
  const members = Object.entries(entry).filter(([name]) => !COMMON.includes(name))
    .map(([name, value]) => `${paint("dim", `${oneLine(name)}=`)}${clip(shown(value), 160)}`);
  const event = paint("bold", shown(entry.event).padEnd(17));
  return [shown(entry.ts ?? "-"), event, ...entry.task_id ? [shown(entry.task_id)] : [], ...members].join("  ");
}

export default defineOperation({
  command: "history",
  summary: "Show what happened in this checkout, oldest first",
  example: "majordomus history --event task --since 7d",
  kind: "query",
  input: v.strictObject({
    task: option("ID", "Only this task's events"),
    event: option("NAME", "Only this event, such as task.finished, or this family, such as task"),
    since: option("WHEN", "Only events from a UTC date or time on, or of the last 90m, 12h, 7d or 2w"),
    limit: amount("Show only the newest so many (50 by default)"),
  }),
  output: v.object({
    events: v.array(v.looseObject({ event: v.string() })),
    /** Older events match too. */
    more: v.boolean(),
    skipped: v.array(v.object({ path: v.string(), line: v.number() })),
  }),
  async run({ task, event, since, limit = 50 }, env) {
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
      const what = `${count(skipped.length, "damaged line")}, the last at line ${skipped[0].line} of ${
        skipped[0].path
      }`;
      env.terminal.notice(`warning: Skipped ${what}. Run majordomus history --validate.`);
    }
    return { events: events.slice(0, limit).reverse(), more: events.length > limit, skipped: skipped.reverse() };
  },
  text: ({ events, more }, paint) =>
    lines(
      more && paint("dim", "There are older events. Raise --limit to see them."),
      events.map((entry) => entryText(entry, paint)),
    ) || "No event matches.",
});
