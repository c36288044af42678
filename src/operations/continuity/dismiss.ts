import * as v from "valibot";
import { RecordView } from "../../core/record/view.ts";
import { short } from "../../core/text.ts";
import { dismissRecord } from "../../workflows/resume/dismiss.ts";
import { RecordName } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity dismiss",
  summary: "Stop offering a record here, until someone continues it",
  details: "A record that waits here because it is not encrypted is then never sent. "
    + "It stays in the store, and naming it in a resume still works.",
  example: "majordomus continuity dismiss 3fa9c1",
  kind: "command",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: RecordView, dropped: v.optional(v.boolean()) }),
  run: (input, env) => dismissRecord(env, input),
  text: ({ record, dropped }) =>
    `Record ${short(record.id)} ${dropped ? "will not be sent" : "is no longer offered here"}.`,
});
