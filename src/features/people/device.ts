// This device's name, key and pairing code.
import { resolve } from "node:path";
import * as v from "valibot";
import { deviceName } from "../../core/device-name.ts";
import { Failure } from "../../core/failure.ts";
import { pairCode } from "../../core/pair-code.ts";
import type { Device } from "../../core/record/format.ts";
import { DeviceView } from "../../core/record/view.ts";
import { oneLine } from "../../core/text.ts";
import { type DeviceKey, ensureDeviceKey, isNamed, labelDevice } from "../../host/device.ts";
import { createFile } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";

/** This device, and the code by which another pairs with it. */
export const ThisDevice = { device: DeviceView, public_key: v.string(), code: v.string() };

export const codeOf = (own: DeviceKey): Promise<string> =>
  pairCode({ key: own.publicKey, label: isNamed(own) ? own.device.label : undefined });

export const nameOf = ({ label }: { label: string }): string => oneLine(deviceName(label));

/** This device's name and public key. The key is made if there is none, and `label` renames the device. */
export async function describeDevice(
  { variables, now }: Invocation,
  { label, age_key }: { label?: string; age_key?: string },
): Promise<{ device: Device; public_key: string }> {
  const key = await (label ? labelDevice(variables, now(), label) : ensureDeviceKey(variables, now()));
  if (age_key !== undefined) {
    const { ageIdentity } = await import("../../core/privacy/age.ts");
    if (!createFile(resolve(age_key), `${ageIdentity(key.seed)}\n`)) {
      throw new Failure("declined", "file_exists", `${age_key} exists, and was left alone. Name another file.`);
    }
  }
  return { device: key.device, public_key: key.publicKey };
}
