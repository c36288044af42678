// This device's signing key. It is made once, never by a read, and never replaced.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as v from "valibot";
import { fromHex, toHex } from "../core/crypto/hex.ts";
import { Failure } from "../core/failure.ts";
import type { Device } from "../core/record/format.ts";
import { plainLines } from "../core/text.ts";
import { timestamp } from "../core/time.ts";
import { readChecked, writeChecked } from "./checked-file.ts";
import { shortDigest } from "./digest.ts";
import { isSandbox, refuseIfWithheld, userCacheDirectory, userStateDirectory } from "./environment.ts";
import { createFile, randomHex, readText, replaceFile } from "./files.ts";
import type { Variables } from "./git/variables.ts";

export interface DeviceKey {
  seed: Uint8Array;
  publicKey: string;
  device: Device;
  /** For a sandbox: the key of the device that made it, and the one repository where it counts. */
  sandbox?: { maker: string; repository: string };
}

const SCHEMA = "majordomus-mesh-identity/v1";
const Seed = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/i));
const KeyFile = v.looseObject({ schema: v.literal(SCHEMA), secret_key: Seed, display_name: v.nullish(v.string()) });
type KeyFile = v.InferOutput<typeof KeyFile>;

const keyPath = (variables: Variables): string => join(userStateDirectory(variables), "node.json");
const format = (file: KeyFile): string => `${JSON.stringify(file, null, 2)}\n`;

function readKeyFile(path: string): KeyFile | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  try {
    return v.parse(KeyFile, JSON.parse(plainLines(text)));
  } catch {
    // Either parser's message would quote the key.
    const remedy = "Restore it from a backup, or move it away and run majordomus continuity device for a new one.";
    throw new Failure("internal", "device_key_damaged", `The device key at ${path} is damaged. ${remedy}`);
  }
}

/** Working it out takes the crate, so it is kept. The checksum ties it to its secret key, and does not reveal that. */
async function publicKeyFrom(variables: Variables, hex: string): Promise<string> {
  const cache = userCacheDirectory(variables);
  const path = cache && join(cache, "public-key");
  const kept = path && readChecked(path, hex);
  if (kept) return kept.toString();
  const key = toHex(await (await import("../core/crypto/signatures.ts")).publicKeyOf(fromHex(hex)));
  if (path) writeChecked(path, hex, Buffer.from(key));
  return key;
}

async function keyFrom(variables: Variables, hex: string, label?: string | null): Promise<DeviceKey> {
  const publicKey = await publicKeyFrom(variables, hex);
  const node = shortDigest(fromHex(publicKey));
  return { seed: fromHex(hex), publicKey, device: { node, label: label || node.slice(0, 8) } };
}

/** A device that nobody has named goes by the start of its node. */
export const isNamed = ({ device }: DeviceKey): boolean => device.label !== device.node.slice(0, 8);

/** A disposable machine gets its key from the environment, and keeps no file. */
async function givenKey(variables: Variables): Promise<DeviceKey | undefined> {
  const value = variables.MAJORDOMUS_DEVICE_KEY?.trim();
  if (!value) return undefined;
  if (!isSandbox(variables)) return await keyFrom(variables, value);
  const found = await (await import("../core/sandbox-key.ts")).readSandboxKey(value);
  if (found) {
    const { seed, label, maker, repository } = found;
    return { ...await keyFrom(variables, seed, label), sandbox: { maker, repository } };
  }
  const message = "MAJORDOMUS_DEVICE_KEY must be the whole value that majordomus pair --sandbox printed, or the 64 hex "
    + "digits of a secret_key. Mend it, or unset it.";
  throw new Failure("internal", "device_key_damaged", message);
}

export async function findDeviceKey(variables: Variables): Promise<DeviceKey | undefined> {
  const given = await givenKey(variables);
  if (given) return given;
  const file = readKeyFile(keyPath(variables));
  return file && await keyFrom(variables, file.secret_key, file.display_name);
}

export async function ensureDeviceKey(variables: Variables, now: Date): Promise<DeviceKey> {
  const found = await findDeviceKey(variables);
  if (found) return found;
  refuseIfWithheld(variables);
  // Of two processes that get here at once, one creates the file and both read it.
  createFile(keyPath(variables), format({ schema: SCHEMA, secret_key: randomHex(64), created_at: timestamp(now) }));
  const created = await findDeviceKey(variables);
  if (created) return created;
  const message = `${keyPath(variables)} is a link to nothing. Restore its target, or remove the link.`;
  throw new Failure("internal", "device_key_damaged", message);
}

export async function labelDevice(variables: Variables, now: Date, label: string): Promise<DeviceKey> {
  if (await givenKey(variables)) {
    const message = "A key from MAJORDOMUS_DEVICE_KEY has no file to keep a label in. Unset it, or leave out --label.";
    throw new Failure("declined", "label_not_kept", message);
  }
  const key = await ensureDeviceKey(variables, now);
  replaceFile(keyPath(variables), format({ ...readKeyFile(keyPath(variables))!, display_name: label }));
  return { ...key, device: { ...key.device, label } };
}
