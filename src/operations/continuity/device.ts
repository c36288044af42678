import * as v from "valibot";
import { BOUNDS } from "../../core/record/format.ts";
import { DeviceView } from "../../core/record/view.ts";
import { lines, oneLine } from "../../core/text.ts";
import { ensureDeviceKey, labelDevice } from "../../host/device.ts";
import { defineOperation, described } from "../operation.ts";

const Label = v.pipe(
  v.string(),
  v.trim(),
  v.regex(/^\P{Cc}+$/u, "must be one line of text"),
  v.maxBytes(BOUNDS.name, `must be at most ${BOUNDS.name} bytes`),
);

export default defineOperation({
  command: "continuity device",
  summary: "Show this device's name and public key, making the key if there is none",
  details: "The label goes into every record that this device signs. A new label never changes the key.",
  example: "majordomus continuity device --label laptop",
  kind: "command",
  input: v.strictObject({ label: v.optional(described(Label, "Give this device a name", "NAME")) }),
  output: v.object({ device: DeviceView, public_key: v.string() }),
  async run({ label }, { variables, now }) {
    const key = await (label ? labelDevice(variables, now(), label) : ensureDeviceKey(variables, now()));
    return { device: key.device, public_key: key.publicKey };
  },
  text: ({ device, public_key }) =>
    lines(`Label       ${oneLine(device.label)}`, `Node        ${device.node}`, `Public key  ${public_key}`),
});
