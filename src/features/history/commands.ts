// The commands that show, check and rotate the ledger.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { clip, count, lines, oneLine, type Paint } from "../../core/text.ts";
import { inCheckout } from "../../workspace/open.ts";
import { amount, defineOperation, option } from "../operation.ts";
import { readHistory, rotateHistory, validateHistory } from "./history.ts";

const COMMON = ["ts", "event", "head", "branch", "by", "session", "task_id", "checkout"];
const shown = (value: unknown): string => oneLine(typeof value === "string" ? value : JSON.stringify(value));

function entryText(entry: Record<string, unknown>, paint: Paint): string {
  const members = Object.entries(entry).filter(([name]) => !COMMON.includes(name))
    .map(([name, value]) => `${paint("dim", `${oneLine(name)}=`)}${clip(shown(value), 160)}`);
  const event = paint("bold", shown(entry.event).padEnd(17));
  return [shown(entry.ts ?? "-"), event, ...entry.task_id ? [shown(entry.task_id)] : [], ...members].join("  ");
}

export const historyCommand = defineOperation({
  command: "history",
  summary: "Show what happened in this clone, oldest first",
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
  run: inCheckout(readHistory),
  text: ({ events, more }, paint) =>
    lines(
      more && paint("dim", "There are older events. Raise --limit to see them."),
      events.map((entry) => entryText(entry, paint)),
    ) || "No event matches.",
});

export const historyValidateCommand = defineOperation({
  command: "history --validate",
  summary: "Check that every line of the ledger and its archives can be read",
  example: "majordomus history --validate",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({
    ok: v.boolean(),
    lines: v.number(),
    faults: v.array(v.object({ path: v.string(), line: v.number(), problem: v.string() })),
  }),
  run: inCheckout(validateHistory),
  exit: ({ ok }) => ok ? EXIT.done : EXIT.declined,
  text: ({ ok, lines: total, faults }) =>
    ok ? `The ledger is valid: ${count(total, "line")}.` : lines(
      faults.map(({ path, line, problem }) => `${path}: line ${line} ${problem}.`),
      `Damaged: ${faults.length} of ${count(total, "line")}. Other commands go on without them; mend or remove them.`,
    ),
});

export const historyRotateCommand = defineOperation({
  command: "history --rotate",
  summary: "Move the ledger's older lines to an archive",
  details: "Nothing is deleted, and history still shows them. The lines of an open episode stay.",
  example: "majordomus history --rotate --keep 200",
  kind: "command",
  input: v.strictObject({ keep: amount("Leave the newest so many lines (1000 by default)", 0) }),
  output: v.object({ archived: v.number(), kept: v.number(), archive: v.optional(v.string()) }),
  run: inCheckout(rotateHistory),
  text: ({ archived, kept, archive }) =>
    archive
      ? lines(`Archived ${count(archived, "line")} and kept ${kept}.`, archive)
      : `Nothing to rotate: the ledger's ${count(kept, "line")} are recent (see --keep) or belong to an open episode.`,
});
