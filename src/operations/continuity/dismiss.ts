import * as v from "valibot";
import { RecordView } from "../../core/record/view.ts";
import { short } from "../../core/text.ts";
import { dismissRecord } from "../../workflows/resume/dismiss.ts";
import { RecordName } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity dismiss",
  summary: "Stop offering a record here, until someone continues it",
  details: "The record stays in the store, and naming it in a resume still works.",
  example: "majordomus continuity dismiss 3fa9c1",
  kind: "command",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: RecordView }),
  run: (input, env) => dismissRecord(env, input),
  text: ({ record }) => `Record ${short(record.id)} is no longer offered here.`,
});
