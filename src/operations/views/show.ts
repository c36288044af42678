import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { notAdmitted } from "../../core/record/diagnostic.ts";
import { TaskView } from "../../core/record/view.ts";
import { count, lines, oneLine, plainLines, quoted } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { TRUST_SENTENCES } from "../../core/trust-wording.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { openClone } from "../continuity/clone.ts";
import { oneRecordNamed, RecordName } from "../continuity/naming.ts";
import { readStanding } from "../continuity/standing.ts";
import { listing } from "../continuity/wording.ts";
import { defineOperation } from "../operation.ts";
import { marksOf } from "./drawing.ts";
import { PlacedView, placedView } from "./entry.ts";

const maybe = v.optional(v.string());

const Shown = v.object({
  record: PlacedView,
  public_key: v.string(),
  signature: v.string(),
  producer: v.string(),
  changed: v.array(v.string()),
  task: v.optional(TaskView),
  handover: v.object({ id: v.string(), issue: maybe, milestone: maybe, created_at: maybe, body: v.string() }),
  decisions: v.array(v.object({ title: v.string(), text: v.string() })),
});
export type Shown = v.InferOutput<typeof Shown>;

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
  async run(input, env) {
    const clone = await openClone(env);
    const [standing, policy] = await Promise.all([readStanding(clone), readPolicy(clone.repository)]);
    const summary = oneRecordNamed(standing.local, input.record);
    const admission = await clone.store.admitAgain(standing.local, summary.id);
    if ("refusal" in admission) throw new Failure("declined", admission.refusal.code, notAdmitted(admission.refusal));
    const { public_key, signature, record: { producer, source, task, handover, decisions = [] } } = admission.stored;
    const { id, issue, milestone, created_at, body } = handover;
    return {
      record: placedView(standing, summary, env.now(), policy),
      public_key,
      signature,
      producer,
      changed: source.changed ?? [],
      task,
      handover: { id, issue, milestone, created_at, body },
      decisions,
    };
  },
  text({ record, public_key, producer, changed, task, handover, decisions }, paint) {
    const marks = marksOf(record, paint);
    const tree = record.working_tree === "dirty" ? count(record.changed_total, "uncommitted file") : "clean";
    return lines(
      `Record     ${paint("yellow", record.id)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`,
      `Trust      ${paint(record.trust === "untrusted" ? "red" : "bold", TRUST_SENTENCES[record.trust])}`,
      field("Device", record.device.label),
      field("Key", public_key),
      field("Published", `${record.published_at}, ${describeAge(record.age_minutes)}, by ${producer}`),
      field("Line", record.line),
      field("Continues", record.parent),
      field("Source", `${record.branch ?? "detached"} at ${record.head ?? "no commit"}, ${tree}`),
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
