// Shows and changes the trust list. Each change holds in this clone at once, and for others once it is merged.
import * as v from "valibot";
import { h32 } from "../../core/crypto/digest.ts";
import { fromHex, toHex } from "../../core/crypto/hex.ts";
import { Failure } from "../../core/failure.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { parseMesh } from "../../core/settings/parse.ts";
import { listedTrust, type Trust, type TrustList, trustOf } from "../../core/trust.ts";
import { ensureDeviceKey, findDeviceKey } from "../../host/device.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { amend, amendments, declaredTrust, dropAmendment } from "../../host/trust/amendments.ts";
import { editSettings } from "../../workspace/settings/editing.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { currentTrust } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { refreshOffers } from "../offers/offers.ts";

/** The file that holds the change, and whether this command had to write it. */
export const Edited = { file: v.string(), changed: v.boolean() };
export type Edited = v.InferOutput<v.ObjectSchema<typeof Edited, undefined>>;

export function mergeAdvice(...edits: Edited[]): string {
  const files = edits.filter(({ changed }) => changed).map(({ file }) => file).join(" and ");
  return files
    ? `It holds in this clone now. Commit ${files}: others get it once it is merged into the default branch.`
    : "No file needed to change.";
}

async function signerMeant(
  workspace: Workspace,
  key?: string,
  record?: string,
): Promise<{ key: string; label?: string }> {
  if (key !== undefined && record !== undefined) throw new Failure("usage", "usage", "Give KEY or --record, not both.");
  if (record !== undefined) return oneRecordNamed(await readLocal(await openStore(workspace)), record);
  if (key === undefined) {
    const { publicKey, device } = await ensureDeviceKey(workspace.variables, workspace.now());
    return { key: publicKey, label: device.label };
  }
  const own = await findDeviceKey(workspace.variables);
  if (!own || toHex(own.seed) !== key) return { key };
  const message =
    "That is this device's secret key, which must stay here. Run majordomus continuity trust add with no key.";
  throw new Failure("declined", "secret_key_given", message);
}

export async function addKey(
  workspace: Workspace,
  input: { key?: string; record?: string; mine?: boolean },
): Promise<{ public_key: string; label?: string } & Edited> {
  const { git } = workspace;
  const { declarations, list } = await currentTrust(workspace);
  const { key, label } = await signerMeant(workspace, input.key, input.record);
  if (list.retired.has(key)) {
    throw new Failure("declined", "key_retired", "That key is retired for good. Enrol a new key from that device.");
  }
  if (list.unpaired.has(key)) {
    workspace.terminal.notice(
      "warning: You removed that device's pair, so it is refused here until you pair it again.",
    );
  }
  const changed = await editSettings(workspace, MESH_FILE, (edit) => {
    edit.changeList(["trust", "allow"], 64, (keys) => [...keys, key]);
  });
  await dropAmendment(git, "distrusted", key);
  await amend(git, "trusted", key, declarations.authority?.commit);
  if (input.mine) await amend(git, "mine", key);
  await refreshOffers(workspace);
  return { public_key: key, label, file: MESH_FILE, changed };
}

/** Takes a key off the list wherever this clone has it. Gives whether it was anywhere, and whether the file changed. */
async function unlist(workspace: Workspace, key: string): Promise<{ found: boolean; changed: boolean }> {
  const { mesh, authority } = await readDeclarations(workspace);
  const working = workingFile(workspace, MESH_FILE);
  const isListed = [mesh, working && parseMesh(working)].some((list) => list?.allow.includes(key));
  if (!isListed && !amendments(workspace.config, "trusted").has(key)) return { found: false, changed: false };
  for (const kind of ["trusted", "mine"] as const) await dropAmendment(workspace.git, kind, key);
  await amend(workspace.git, "distrusted", key, authority?.commit);
  const changed = isListed && await editSettings(workspace, MESH_FILE, (edit) => {
    edit.changeList(["trust", "allow"], 64, (keys) => keys.filter((listed) => listed !== key));
  });
  return { found: true, changed };
}

export async function removeKey(
  workspace: Workspace,
  { key }: { key: string },
): Promise<{ public_key: string } & Edited> {
  if ((await readDeclarations(workspace)).mesh?.trustsEveryKey) {
    const message =
      "The policy is tofu, which trusts keys whether listed or not. Run majordomus continuity trust retire.";
    throw new Failure("declined", "policy_tofu", message);
  }
  const { found, changed } = await unlist(workspace, key);
  if ((await currentTrust(workspace)).roster.labels.has(key)) {
    workspace.terminal.notice(
      `warning: That device is paired, so it counts on this machine. Run majordomus pair --remove ${key}.`,
    );
  }
  if (!found) {
    const message = "The trust list lacks that key. Run majordomus continuity trust list.";
    throw new Failure("missing", "key_unknown", message);
  }
  await refreshOffers(workspace);
  return { public_key: key, file: MESH_FILE, changed };
}

export async function retireKey(
  workspace: WithStore,
  { key }: { key: string },
): Promise<{ public_key: string; pinned: string[]; files: Edited[] }> {
  const { records, letters } = await readLocal(workspace);
  const pinned = [...records.values(), ...letters].filter((record) => record.key === key).map(({ id }) => id);
  const changed = await editSettings(workspace, SHARED_FILE, (edit) => {
    edit.changeList(["retired", key], 32, (ids) => [...ids, ...pinned]);
  });
  await amend(workspace.git, "retired", key);
  const mesh = await unlist(workspace, key);
  await refreshOffers(workspace);
  return {
    public_key: key,
    pinned,
    files: [{ file: SHARED_FILE, changed }, { file: MESH_FILE, changed: mesh.changed }],
  };
}

export const Signer = v.object({
  public_key: v.string(),
  node: v.string(),
  label: v.optional(v.string()),
  trust: v.picklist(["trusted", "untrusted", "undeclared", "retired"]),
  this_device: v.boolean(),
  mine: v.boolean(),
  paired: v.boolean(),
  teammate: v.optional(v.string()),
  /** Its trust comes from a change in this clone that the default branch does not have. */
  unmerged: v.boolean(),
  records: v.number(),
});
export type Signer = v.InferOutput<typeof Signer>;

export const Signers = v.object({ policy: v.picklist(["none", "listed", "tofu"]), keys: v.array(Signer) });
export type Signers = v.InferOutput<typeof Signers>;

/** This device's key is judged like any other, because the list shows what others will make of it. */
function trustShown(trust: TrustList, key: string): Signer["trust"] {
  if (trust.retired.has(key)) return "retired";
  return trustOf({ ...trust, ownKey: undefined }, key) as Exclude<Trust, "this_device">;
}

function policyOf({ everyKey, declared }: TrustList): Signers["policy"] {
  if (everyKey) return "tofu";
  return declared ? "listed" : "none";
}

/** The keys on the trust list, the paired ones, and those that have signed records. */
export async function listSigners(workspace: WithStore): Promise<Signers> {
  const { trust, key: own, declarations } = workspace;
  const signed = new Map<string, RecordSummary[]>();
  for (const key of [
    ...trust.allowed,
    ...trust.paired,
    ...trust.teammates.keys(),
    ...trust.retired,
    ...own ? [own.publicKey] : [],
  ]) {
    signed.set(key, []);
  }
  for (const record of (await readLocal(workspace)).records.values()) {
    if (!signed.has(record.key)) signed.set(record.key, []);
    signed.get(record.key)!.push(record);
  }
  const declared = declaredTrust(declarations);
  const keys = await Promise.all([...signed].map(async ([key, records]) => ({
    public_key: key,
    node: await h32(fromHex(key)),
    label: key === own?.publicKey
      ? own.device.label
      : records.toSorted(byTime).at(-1)?.label ?? workspace.roster.labels.get(key),
    trust: trustShown(trust, key),
    this_device: key === own?.publicKey,
    mine: trust.mine.has(key),
    paired: trust.paired.has(key),
    teammate: trust.teammates.get(key),
    unmerged: listedTrust(trust, key) !== listedTrust(declared, key),
    records: records.length,
  })));
  return { policy: policyOf(trust), keys };
}
