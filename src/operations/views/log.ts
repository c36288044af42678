import * as v from "valibot";
import { count, lines } from "../../core/text.ts";
import { NO_RECORD } from "../continuity/wording.ts";
import { amount, defineOperation, described, option } from "../operation.ts";
import { devicePainter, drawLine } from "./drawing.ts";
import { Log, readLog, SHOWN } from "./selection.ts";

const Words = v.pipe(v.string(), v.maxLength(256, "must be at most 256 characters"));

export default defineOperation({
  command: "continuity log",
  summary: "Draw the lines of work in the local store, latest first, with a column for each device",
  details: "Each row ends with the record's Next Action, or with the passage that --grep found. "
    + "A diverged line shows its heads and where they part, however old they are.",
  example: "majordomus continuity log --device laptop --grep 'rate limit'",
  kind: "query",
  input: v.strictObject({
    record: option("ID", "Only the line that holds this record"),
    branch: option("NAME", "Only records written on this branch"),
    device: option("NAME", "Only records from this device, by its label or six or more digits of its node"),
    grep: v.optional(described(Words, "Only records whose handover, task or decisions hold this, in any case", "TEXT")),
    limit: amount(`Show the latest so many records of each line (${SHOWN.records} by default)`),
    lines: amount(`Show the latest so many lines (${SHOWN.lines} by default)`),
  }),
  positional: ["record"],
  output: Log,
  run: (input, env) => readLog(env, input),
  text(log, paint, { branch, device, grep }) {
    if (log.matched === 0) {
      return branch || device || grep
        ? "No record matches."
        : NO_RECORD;
    }
    const byDevice = devicePainter(paint);
    const rest = lines(
      log.lines.some(({ records, matched }) => records.length < matched) && "Pass --limit N for more of each line.",
      log.more_lines > 0 && `${count(log.more_lines, "more line")}: pass --lines N.`,
    );
    const drawn = log.lines.map((line) => lines(drawLine(line, paint, byDevice)));
    return [...drawn, ...rest ? [paint("dim", rest)] : []].join("\n\n");
  },
});
