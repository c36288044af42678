// Pairs this device with a person's others, lists those pairs and removes them. None of it needs a repository.
import { resolve } from "node:path";
import { h32 } from "../../core/crypto/digest.ts";
import { fromHex } from "../../core/crypto/hex.ts";
import { deviceName } from "../../core/device-name.ts";
import { asFailure, Failure } from "../../core/failure.ts";
import { type CodeFault, pairCode, type PairedDevice, readPairCode } from "../../core/pair-code.ts";
import type { Device } from "../../core/record/format.ts";
import { type DeviceKey, ensureDeviceKey, isNamed, labelDevice } from "../../host/device.ts";
import { createFile } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { withWorkspace } from "../../workspace/open.ts";
import { hasHadPrivateWork } from "../../workspace/state/private-work.ts";
import { currentTrust } from "../../workspace/trust/current.ts";
import { deletePair, pairedDevices, pairedKeys, savePair } from "../../workspace/trust/pairs.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { refreshOffers } from "../offers/save.ts";
import type { Pair, Paired } from "./results.ts";

const COPY_AGAIN = "Run majordomus pair on the other machine, and paste the whole line that it prints.";

const FAULTS: Record<CodeFault, string> = {
  not_a_code: "That is no device's code: a code starts with mj1.",
  bare_key: "That is a key, not a device's code.",
  mistyped: "That code is mistyped or cut short: its checksum does not hold.",
};

export const codeOf = (own: DeviceKey): Promise<string> =>
  pairCode({ key: own.publicKey, label: isNamed(own) ? own.device.label : undefined });

async function viewOf({ key, label }: PairedDevice): Promise<Pair> {
  const node = await h32(fromHex(key));
  return { public_key: key, node, label: label ?? node.slice(0, 8) };
}

export const listPairs = (invocation: Invocation): Promise<Pair[]> =>
  Promise.all(pairedDevices(invocation.variables).map(viewOf));

/** The pair is already saved, so a fault in the repository at hand is only mentioned. Others catch up at their next sync. */
async function inAnyRepository<T>(
  invocation: Invocation,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T | undefined> {
  try {
    return await withWorkspace(invocation, work);
  } catch (error) {
    const { code, message } = asFailure(error);
    if (code !== "not_a_repository") invocation.terminal.notice(`warning: ${message}`);
    return undefined;
  }
}

async function deviceOf(pasted: string): Promise<PairedDevice> {
  const read = await readPairCode(pasted);
  if (!("fault" in read)) return read;
  throw new Failure("usage", "pair_code_invalid", `${FAULTS[read.fault]} Nothing was paired. ${COPY_AGAIN}`);
}

/** Gives this device's code. With another's, it trusts that device first. */
export async function pair(invocation: Invocation, input: { code?: string }): Promise<Paired> {
  const other = input.code === undefined ? undefined : await deviceOf(input.code);
  const own = await ensureDeviceKey(invocation.variables, invocation.now());
  const result = { code: await codeOf(own), device: own.device, public_key: own.publicKey };
  if (!other) return result;
  if (other.key === own.publicKey) {
    throw new Failure("usage", "pair_code_own", `That is this device's own code. ${COPY_AGAIN}`);
  }
  const changed = !pairedKeys(invocation.variables).includes(other.key);
  savePair(invocation.variables, other);
  const here = await inAnyRepository(invocation, async (workspace) => {
    await refreshOffers(workspace);
    return {
      retired: (await currentTrust(workspace)).list.retired.has(other.key) || undefined,
      private_work: hasHadPrivateWork(workspace) || undefined,
    };
  });
  return { ...result, paired: await viewOf(other), changed, ...here };
}

/** `device` is a label, a code, or the start of a key or a node. */
export async function unpair(invocation: Invocation, { device }: { device: string }): Promise<{ removed: Pair }> {
  const name = device.trim().toLowerCase();
  const [pairs, read] = await Promise.all([listPairs(invocation), readPairCode(name)]);
  const start = "key" in read ? read.key : name;
  const labelled = pairs.filter(({ label }) => deviceName(label).toLowerCase() === name);
  const found = labelled.length > 0
    ? labelled
    : pairs.filter(({ public_key, node }) =>
      start.length >= 4 && [public_key, node].some((id) => id.startsWith(start))
    );
  if (found.length !== 1) {
    const cause = found.length > 1
      ? `${found.length} paired devices go by that name.`
      : "No paired device has that name.";
    throw new Failure("missing", "pair_unknown", `${cause} Give its key, as majordomus pair --list shows it.`);
  }
  deletePair(invocation.variables, found[0].public_key);
  await inAnyRepository(invocation, refreshOffers);
  return { removed: found[0] };
}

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
