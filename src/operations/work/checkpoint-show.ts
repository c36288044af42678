import * as v from "valibot";
import { DIVERGENCES } from "../../core/briefing/facts.ts";
import { lines, quoted } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { divergenceOf } from "../../host/git/divergence.ts";
import { defineOperation } from "../operation.ts";
import { CheckpointView, latestCheckpoints, NO_CHECKPOINT } from "./checkpoints.ts";

export default defineOperation({
  command: "checkpoint --show",
  summary: "Print this branch's newest checkpoint",
  example: "majordomus checkpoint --show",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({
    checkpoint: v.nullable(v.object({ ...CheckpointView.entries, divergence: v.picklist(DIVERGENCES) })),
  }),
  async run(_, env) {
    const [newest] = await latestCheckpoints(env, 1);
    return { checkpoint: newest ? { ...newest, divergence: await divergenceOf(await env.checkout(), newest) } : null };
  },
  text({ checkpoint }, paint) {
    if (!checkpoint) return NO_CHECKPOINT;
    const { path, divergence, age_minutes, derived, body } = checkpoint;
    const labels = `${divergence}, ${describeAge(age_minutes)}${derived ? ", derived" : ""}`;
    return lines(path, paint("dim", labels), quoted(body.trimEnd()));
  },
});
