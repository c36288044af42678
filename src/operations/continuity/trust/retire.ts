import * as v from "valibot";
import { Edited } from "../../../core/results/setup.ts";
import { count, lines } from "../../../core/text.ts";
import { mergeAdvice } from "../../../core/wording/setup.ts";
import { retireKey } from "../../../workflows/trust/edit-trust.ts";
import { PublicKey } from "../../inputs.ts";
import { defineOperation } from "../../operation.ts";

export default defineOperation({
  command: "continuity trust retire",
  summary: "Stop trusting a key for good, and pin the records that it has signed so far",
  details: "Pinned records still verify and are never resumed. Any later one fails verify. Sync first.",
  example: "majordomus continuity trust retire \"$KEY\"",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ key: PublicKey }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), pinned: v.array(v.string()), files: v.array(v.object(Edited)) }),
  run: (input, env) => retireKey(env, input),
  text: ({ public_key, pinned, files }) =>
    lines(`Retired ${public_key}, with ${count(pinned.length, "record")} pinned.`, mergeAdvice(...files)),
});
