import * as v from "valibot";
import { Edited } from "../../../core/results/setup.ts";
import { clip, lines, oneLine } from "../../../core/text.ts";
import { deviceName } from "../../../core/wording/device-name.ts";
import { mergeAdvice } from "../../../core/wording/setup.ts";
import { addKey } from "../../../workflows/trust/edit-trust.ts";
import { PublicKey } from "../../inputs.ts";
import { defineOperation, flag, option } from "../../operation.ts";

export default defineOperation({
  command: "continuity trust add",
  summary: "Put a key on the trust list: this device's, the one given, or a record's signer's",
  details: "The first key creates the list. From then on, records from any other key are refused.",
  example: "majordomus continuity trust add --record 3fa9c1 --mine",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    key: v.optional(PublicKey),
    record: option("ID", "Trust the key that signed this record"),
    mine: flag("It is another device of yours, so its offers come first"),
  }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), label: v.optional(v.string()), ...Edited }),
  run: (input, env) => addKey(env, input),
  text: (added) =>
    lines(
      `Trusted ${added.public_key}${added.label ? ` (${clip(oneLine(deviceName(added.label)), 40)})` : ""}.`,
      mergeAdvice(added),
    ),
});
