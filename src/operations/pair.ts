import * as v from "valibot";
import { Paired } from "../core/results/setup.ts";
import { describePairing } from "../core/wording/setup.ts";
import { pair } from "../workflows/trust/pair.ts";
import { defineOperation, described } from "./operation.ts";

export default defineOperation({
  command: "pair",
  summary: "Print this device's code, or trust another device of yours by its code",
  details: "A pair counts in all your repositories on this machine, with no commit. It goes one way, so pair on both "
    + "machines. A code holds a public key and a name, and no secret. A key that a repository has retired stays "
    + "refused there, and verify goes by the trust list alone.",
  example: "majordomus pair",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    code: v.optional(described(v.string(), "What majordomus pair printed on the other machine", "CODE")),
  }),
  positional: ["code"],
  takesWords: true,
  output: Paired,
  run: (input, env) => pair(env, input),
  text: describePairing,
});
