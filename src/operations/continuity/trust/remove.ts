import * as v from "valibot";
import { Edited } from "../../../core/results/setup.ts";
import { lines } from "../../../core/text.ts";
import { mergeAdvice } from "../../../core/wording/setup.ts";
import { removeKey } from "../../../workflows/trust/edit-trust.ts";
import { PublicKey } from "../../inputs.ts";
import { defineOperation } from "../../operation.ts";

export default defineOperation({
  command: "continuity trust remove",
  summary: "Take a key off the trust list",
  details: "Its records then fail verify as untrusted. For a device that is lost or gone, use trust retire instead.",
  example: "majordomus continuity trust remove \"$KEY\"",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ key: PublicKey }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), ...Edited }),
  run: (input, env) => removeKey(env, input),
  text: (removed) => lines(`Removed ${removed.public_key}.`, mergeAdvice(removed)),
});
