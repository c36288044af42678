// Pairs this device with a person's others, lists those pairs and removes them. None of it needs a repository.
import { resolve } from "node:path";
import * as v from "valibot";
import { h32 } from "../../core/crypto/digest.ts";
import { fromHex } from "../../core/crypto/hex.ts";
import { deviceName } from "../../core/device-name.ts";
import { asFailure, Failure } from "../../core/failure.ts";
import { type CodeFault, pairCode, type PairedDevice, readPairCode } from "../../core/pair-code.ts";
import type { Device } from "../../core/record/format.ts";
import { DeviceView } from "../../core/record/view.ts";
import { lines, oneLine, type Paint } from "../../core/text.ts";
import { type DeviceKey, ensureDeviceKey, isNamed, labelDevice } from "../../host/device.ts";
import { createFile } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { withWorkspace } from "../../workspace/open.ts";
import { hasHadPrivateWork } from "../../workspace/state/private-work.ts";
import { currentTrust } from "../../workspace/trust/current.ts";
import { deletePair, pairedDevices, pairedKeys, savePair } from "../../workspace/trust/pairs.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { refreshOffers } from "../offers/offers.ts";

export const Pair = v.object({ public_key: v.string(), node: v.string(), label: v.string() });
export type Pair = v.InferOutput<typeof Pair>;

/** This device, and the code by which another pairs with it. */
export const ThisDevice = { device: DeviceView, public_key: v.string(), code: v.string() };

export const Paired = v.object({
  ...ThisDevice,
  /** The device whose code was given. */
  paired: v.optional(Pair),
  /** It was not paired before. */
  changed: v.optional(v.boolean()),
  /** The repository at hand has retired its key. */
  retired: v.optional(v.boolean()),
  /** The clone at hand has private work, which that device cannot read until it is published again. */
  private_work: v.optional(v.boolean()),
});
export type Paired = v.InferOutput<typeof Paired>;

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

/**
 * Runs `work` in the repository at hand, if there is one. The pair is already saved, so a fault is only a warning.
 * Other clones catch up at their next sync.
 */
async function ifInRepository<T>(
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
  const here = await ifInRepository(invocation, async (workspace) => {
    await refreshOffers(workspace);
    return {
      retired: (await currentTrust(workspace)).list.retired.has(other.key) || undefined,
      private_work: hasHadPrivateWork(workspace) || undefined,
    };
  });
  return { ...result, paired: await viewOf(other), changed, ...here };
}

export const nameOf = ({ label }: { label: string }): string => oneLine(deviceName(label));

export function describePairing(
  { code, device, paired, changed, retired, private_work }: Paired,
  paint: Paint,
): string {
  const command = `  ${paint("bold", `majordomus pair ${code}`)}`;
  if (!paired) {
    return lines(`This device is ${nameOf(device)}. To trust it on your other machine, run there:`, command);
  }
  const name = nameOf(paired);
  const outcome = changed ? "Paired" : "Already paired";
  return lines(
    `${outcome} with ${name}: this machine trusts its work as yours, in all your repositories.`,
    retired && paint("yellow", "This repository has retired its key, so here its records stay refused."),
    changed && private_work
      && `Private handovers from now on are for ${name} too. To send it the current one, run majordomus leave.`,
    `Unless you already have, run this on ${name}, so that it trusts this machine too:`,
    command,
  );
}

/** `device` is a label, a code, or the start of a key or a node. */
export async function unpair(invocation: Invocation, { device }: { device: string }): Promise<{ removed: Pair }> {
  const name = device.trim().toLowerCase();
  const [pairs, read] = await Promise.all([listPairs(invocation), readPairCode(name)]);
  const start = "key" in read ? read.key : name;
  const labelled = pairs.filter(({ label }) => deviceName(label).toLowerCase() === name);
  const hasStart = ({ public_key, node }: Pair): boolean =>
    start.length >= 4 && (public_key.startsWith(start) || node.startsWith(start));
  const found = labelled.length > 0 ? labelled : pairs.filter(hasStart);
  if (found.length !== 1) {
    const cause = found.length > 1
      ? `${found.length} paired devices go by that name.`
      : "No paired device has that name.";
    throw new Failure("missing", "pair_unknown", `${cause} Give its key, as majordomus pair --list shows it.`);
  }
  deletePair(invocation.variables, found[0].public_key);
  await ifInRepository(invocation, refreshOffers);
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
