import { resolve } from "node:path";
import { Failure } from "../../core/failure.ts";
import type { Device } from "../../core/record/format.ts";
import { ensureDeviceKey, labelDevice } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { createFile } from "../../host/files.ts";

/** This device's name and public key. The key is made if there is none, and `label` renames the device. */
export async function describeDevice(
  { variables, now }: Environment,
  { label, age_key }: { label?: string; age_key?: string },
): Promise<{ device: Device; public_key: string }> {
  const key = await (label ? labelDevice(variables, now(), label) : ensureDeviceKey(variables, now()));
  if (age_key !== undefined) {
    const { ageIdentity } = await import("../../core/private/age.ts");
    if (!createFile(resolve(age_key), `${ageIdentity(key.seed)}\n`)) {
      throw new Failure("declined", "file_exists", `${age_key} exists, and was left alone. Name another file.`);
    }
  }
  return { device: key.device, public_key: key.publicKey };
}
