import * as v from "valibot";
import { Shown } from "../../core/results/log.ts";
import { count, lines, oneLine, plainLines, quoted } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import { marksOf } from "../../core/wording/log.ts";
import { branchOf, isHidden, listing } from "../../core/wording/records.ts";
import { TRUST_SENTENCES } from "../../core/wording/trust.ts";
import { showRecord } from "../../workflows/browse/show-record.ts";
import { RecordName } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

const field = (name: string, value?: string): string | undefined => value && `${name.padEnd(11)}${oneLine(value)}`;
const passage = (text: string): string => quoted(plainLines(text).trim());

export default defineOperation({
  command: "continuity show",
  summary: "Print one record whole: its signer and trust, source, task, handover and decisions",
  details: "The record is admitted again from its bytes. An untrusted signer's words are printed too, under a warning.",
  example: "majordomus continuity show 3fa9c1",
  kind: "query",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: Shown,
  run: (input, env) => showRecord(env, input),
  text({ record, public_key, producer, changed, task, handover, decisions }, paint) {
    const marks = marksOf(record, paint);
    const tree = record.working_tree === "dirty" ? count(record.changed_total, "uncommitted file") : "clean";
    return lines(
      `Record     ${paint("yellow", record.id)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`,
      `Trust      ${paint(record.trust === "untrusted" ? "red" : "bold", TRUST_SENTENCES[record.trust])}`,
      field("Device", deviceName(record.device.label)),
      field("Key", public_key),
      field("Published", `${record.published_at}, ${describeAge(record.age_minutes)}, by ${producer}`),
      field("Line", record.line),
      field("Continues", record.parent),
      field("Source", `${branchOf(record)}${isHidden(record) ? "" : ` at ${record.head ?? "no commit"}`}, ${tree}`),
      field("Task", task && `${task.title} (${[task.id, task.profile, task.outcome].filter(Boolean).join(", ")})`),
      field("Scope", task?.scope?.join(", ")),
      field("Issue", handover.issue),
      field("Milestone", handover.milestone),
      listing("Uncommitted:", changed, oneLine, Infinity),
      ["", paint("bold", "Handover"), passage(handover.body)],
      decisions.flatMap(({ title, text }) => ["", paint("bold", "Decision"), passage(`${title}\n${text}`)]),
    );
  },
});
