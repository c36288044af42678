import * as v from "valibot";
import { DeviceView } from "../../core/record/view.ts";
import { lines, oneLine } from "../../core/text.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import { describeDevice } from "../../workflows/setup/device.ts";
import { Label } from "../inputs.ts";
import { defineOperation, described, option } from "../operation.ts";

export default defineOperation({
  command: "continuity device",
  summary: "Show this device's name and public key, making the key if there is none",
  details: "The label goes into every record that this device signs. A new label never changes the key.",
  example: "majordomus continuity device --label laptop",
  kind: "command",
  commandLineOnly: ["age_key"],
  input: v.strictObject({
    label: v.optional(described(Label, "Give this device a name", "NAME")),
    age_key: option("FILE", "Write this device's secret key to a new file, in the form that the age tool reads"),
  }),
  output: v.object({ device: DeviceView, public_key: v.string() }),
  run: (input, env) => describeDevice(env, input),
  text: ({ device, public_key }) =>
    lines(
      `Label       ${oneLine(deviceName(device.label))}`,
      `Node        ${device.node}`,
      `Public key  ${public_key}`,
    ),
});
