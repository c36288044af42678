import * as v from "valibot";
import { Pair } from "../../core/results/setup.ts";
import { count, lines, oneLine } from "../../core/text.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import { listing } from "../../core/wording/records.ts";
import { listPairs } from "../../workflows/trust/pair.ts";
import { defineOperation } from "../operation.ts";

const row = ({ public_key, label }: Pair): string => `${public_key}  ${oneLine(deviceName(label))}`;

export default defineOperation({
  command: "pair --list",
  summary: "List the devices that this one trusts as yours",
  example: "majordomus pair --list",
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({}),
  output: v.object({ pairs: v.array(Pair) }),
  run: async (_, env) => ({ pairs: await listPairs(env) }),
  text: ({ pairs }) =>
    pairs.length > 0
      ? lines(listing(`${count(pairs.length, "paired device")}:`, pairs, row, Infinity))
      : "No device is paired. Run majordomus pair on your other machine, and paste what it prints here.",
});
