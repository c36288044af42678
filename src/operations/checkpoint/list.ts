import * as v from "valibot";
import { CheckpointView } from "../../core/results/notes.ts";
import { clip, lines, oneLine } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { NO_CHECKPOINT } from "../../core/wording/records.ts";
import { listCheckpoints } from "../../workflows/notes/checkpoints.ts";
import { amount, defineOperation } from "../operation.ts";

export default defineOperation({
  command: "checkpoint --list",
  summary: "List this branch's checkpoints, latest first",
  example: "majordomus checkpoint --list",
  kind: "query",
  input: v.strictObject({ limit: amount("Show at most this many (20 by default)") }),
  output: v.object({ checkpoints: v.array(CheckpointView), more: v.boolean() }),
  run: (input, env) => listCheckpoints(env, input),
  text: ({ checkpoints, more }, paint) =>
    lines(
      checkpoints.flatMap(({ path, age_minutes, derived, body }) => [
        path,
        `  ${paint("dim", `${describeAge(age_minutes)}${derived ? ", derived" : ""}:`)} ${clip(oneLine(body), 80)}`,
      ]),
      more && "There are older ones. Raise --limit to see them.",
    ) || NO_CHECKPOINT,
});
