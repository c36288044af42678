import * as v from "valibot";
import { DIVERGENCES } from "../../core/briefing/facts.ts";
import { CheckpointView } from "../../core/results/notes.ts";
import { lines, quoted } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { NO_CHECKPOINT } from "../../core/wording/records.ts";
import { showCheckpoint } from "../../workflows/notes/checkpoints.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "checkpoint --show",
  summary: "Print this branch's newest checkpoint",
  example: "majordomus checkpoint --show",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({
    checkpoint: v.nullable(v.object({ ...CheckpointView.entries, divergence: v.picklist(DIVERGENCES) })),
  }),
  run: (_, env) => showCheckpoint(env),
  text({ checkpoint }, paint) {
    if (!checkpoint) return NO_CHECKPOINT;
    const { path, divergence, age_minutes, derived, body } = checkpoint;
    const labels = `${divergence}, ${describeAge(age_minutes)}${derived ? ", derived" : ""}`;
    return lines(path, paint("dim", labels), quoted(body.trimEnd()));
  },
});
