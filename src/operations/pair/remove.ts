import * as v from "valibot";
import { Pair } from "../../core/results/setup.ts";
import { lines, oneLine } from "../../core/text.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import { unpair } from "../../workflows/trust/pair.ts";
import { defineOperation, described } from "../operation.ts";

export default defineOperation({
  command: "pair --remove",
  summary: "Refuse a paired device from now on",
  details:
    "It changes this machine only. For a device that is lost, also run continuity trust retire in each repository.",
  example: "majordomus pair --remove laptop",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    device: described(v.string(), "Its name, its code, or the start of its key", "DEVICE"),
  }),
  positional: ["device"],
  takesWords: true,
  output: v.object({ removed: Pair }),
  run: (input, env) => unpair(env, input),
  text: ({ removed }) =>
    lines(
      `${
        oneLine(deviceName(removed.label))
      } is no longer paired. This machine refuses its records and its code until you pair it again.`,
      `If it is lost, run majordomus continuity trust retire ${removed.public_key} in each repository.`,
    ),
});
