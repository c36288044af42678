import * as v from "valibot";
import { clip, lines, oneLine } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { amount, defineOperation } from "../operation.ts";
import { CheckpointView, latestCheckpoints, NO_CHECKPOINT } from "./checkpoints.ts";

export default defineOperation({
  command: "checkpoint --list",
  summary: "List this branch's checkpoints, latest first",
  example: "majordomus checkpoint --list",
  kind: "query",
  input: v.strictObject({ limit: amount("Show at most this many (20 by default)") }),
  output: v.object({ checkpoints: v.array(CheckpointView), more: v.boolean() }),
  async run({ limit = 20 }, env) {
    const found = await latestCheckpoints(env, limit + 1);
    return { checkpoints: found.slice(0, limit), more: found.length > limit };
  },
  text: ({ checkpoints, more }, paint) =>
    lines(
      checkpoints.flatMap(({ path, age_minutes, derived, body }) => [
        path,
        `  ${paint("dim", `${describeAge(age_minutes)}${derived ? ", derived" : ""}:`)} ${clip(oneLine(body), 80)}`,
      ]),
      more && "There are older ones. Raise --limit to see them.",
    ) || NO_CHECKPOINT,
});
