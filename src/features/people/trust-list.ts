// Changes the trust list. Each change holds in this clone at once, and for others once it is merged.
import { h32 } from "../../core/crypto/digest.ts";
import { fromHex, toHex } from "../../core/crypto/hex.ts";
import { Failure } from "../../core/failure.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { parseMesh } from "../../core/settings/parse.ts";
import { listedTrust } from "../../core/trust.ts";
import { ensureDeviceKey, findDeviceKey } from "../../host/device.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { amend, amendments, declaredTrust, dropAmendment } from "../../host/trust/amendments.ts";
import { editSettings } from "../../workspace/settings/editing.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import { openStore } from "../../workspace/store/open.ts";
import { currentTrust } from "../../workspace/trust/current.ts";
import { pairedDevices, pairedKeys } from "../../workspace/trust/pairs.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { refreshOffers } from "../offers/save.ts";
import type { Edited, Signers } from "./results.ts";

async function signerMeant(
  workspace: Workspace,
  key?: string,
  record?: string,
): Promise<{ key: string; label?: string }> {
  if (key !== undefined && record !== undefined) throw new Failure("usage", "usage", "Give KEY or --record, not both.");
  if (record !== undefined) return oneRecordNamed(await (await openStore(workspace)).store.at(STORE_REF), record);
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
  if (pairedKeys(workspace.variables).includes(key)) {
    workspace.terminal.notice(
      `warning: That device is paired, so it counts on this machine. Run majordomus pair --remove ${key}.`,
    );
  }
  if (!found) {
    throw new Failure(
      "missing",
      "key_unknown",
      "The trust list lacks that key. Run majordomus continuity trust list.",
    );
  }
  await refreshOffers(workspace);
  return { public_key: key, file: MESH_FILE, changed };
}

export async function retireKey(
  workspace: Workspace,
  { key }: { key: string },
): Promise<{ public_key: string; pinned: string[]; files: Edited[] }> {
  const { store } = await openStore(workspace);
  const { records } = await store.at(STORE_REF);
  const pinned = [...records.values()].filter((record) => record.key === key).map(({ id }) => id);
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

/** The keys on the trust list, the paired ones, and those that have signed records. */
export async function listSigners(workspace: Workspace): Promise<Signers> {
  const { trust, key: own, store, declarations } = await openStore(workspace);
  const signed = new Map<string, RecordSummary[]>();
  for (const key of [...trust.allowed, ...trust.paired, ...trust.retired, ...own ? [own.publicKey] : []]) {
    signed.set(key, []);
  }
  for (const record of (await store.at(STORE_REF)).records.values()) {
    if (!signed.get(record.key)?.push(record)) signed.set(record.key, [record]);
  }
  const paired = new Map(pairedDevices(workspace.variables).map(({ key, label }) => [key, label]));
  const declared = declaredTrust(declarations);
  const keys = await Promise.all([...signed].map(async ([key, records]) => ({
    public_key: key,
    node: await h32(fromHex(key)),
    label: key === own?.publicKey ? own.device.label : records.toSorted(byTime).at(-1)?.label ?? paired.get(key),
    trust: trust.retired.has(key)
      ? "retired" as const
      : trust.paired.has(key)
      ? "trusted" as const
      : trust.unpaired.has(key)
      ? "untrusted" as const
      : listedTrust(trust, key),
    this_device: key === own?.publicKey,
    mine: trust.mine.has(key),
    paired: trust.paired.has(key),
    unmerged: listedTrust(trust, key) !== listedTrust(declared, key),
    records: records.length,
  })));
  return { policy: trust.everyKey ? "tofu" as const : trust.declared ? "listed" as const : "none" as const, keys };
}
