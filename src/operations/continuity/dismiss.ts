import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { RecordView } from "../../core/record/view.ts";
import { short } from "../../core/text.ts";
import { passOver } from "../../host/store/passed.ts";
import { defineOperation } from "../operation.ts";
import { openClone } from "./clone.ts";
import { oneRecordNamed, RecordName } from "./naming.ts";
import { refreshStanding } from "./saving.ts";
import { readStanding } from "./standing.ts";

export default defineOperation({
  command: "continuity dismiss",
  summary: "Stop offering a record here, until someone continues it",
  details: "The record stays in the store, and naming it in a resume still works.",
  example: "majordomus continuity dismiss 3fa9c1",
  kind: "command",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: RecordView }),
  async run(input, env) {
    const clone = await openClone(env);
    const { local, standsOn, view } = await readStanding(clone);
    const record = oneRecordNamed(local, input.record);
    if (standsOn.includes(record.id)) {
      const message = "This checkout stands on that record, so it is no offer. Resume another, or publish --new-line.";
      throw new Failure("declined", "record_is_position", message);
    }
    passOver(clone.repository, [record.id]);
    await refreshStanding(clone);
    return { record: view(record) };
  },
  text: ({ record }) => `Record ${short(record.id)} is no longer offered here.`,
});
