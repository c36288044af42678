import * as v from "valibot";
import { clip, lines, oneLine } from "../core/text.ts";
import type { Paint } from "../core/wording/paint.ts";
import { readHistory } from "../workflows/browse/history.ts";
import { amount, defineOperation, option } from "./operation.ts";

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
  run: (input, env) => readHistory(env, input),
  text: ({ events, more }, paint) =>
    lines(
      more && paint("dim", "There are older events. Raise --limit to see them."),
      events.map((entry) => entryText(entry, paint)),
    ) || "No event matches.",
});
