// Changes the trust list. Each change holds in this clone at once, and for others once it is merged.
import { toHex } from "../../core/crypto/hex.ts";
import { Failure } from "../../core/failure.ts";
import type { Edited } from "../../core/results/setup.ts";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { parseMesh } from "../../core/settings/parse.ts";
import { ensureDeviceKey, findDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { editSettings } from "../../host/settings/editing.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { amend, amendments, dropAmendment } from "../../host/trust/amendments.ts";
import { currentTrust } from "../../host/trust/current.ts";
import { pairedKeys } from "../../host/trust/pairs.ts";
import { oneRecordNamed } from "../clone/find-record.ts";
import { openClone } from "../clone/open-clone.ts";
import { refreshOffers } from "../clone/save-snapshot.ts";

async function signerMeant(env: Environment, key?: string, record?: string): Promise<{ key: string; label?: string }> {
  if (key !== undefined && record !== undefined) throw new Failure("usage", "usage", "Give KEY or --record, not both.");
  if (record !== undefined) return oneRecordNamed(await (await openClone(env)).store.at(STORE_REF), record);
  if (key === undefined) {
    const { publicKey, device } = await ensureDeviceKey(env.variables, env.now());
    return { key: publicKey, label: device.label };
  }
  const own = await findDeviceKey(env.variables);
  if (!own || toHex(own.seed) !== key) return { key };
  const message =
    "That is this device's secret key, which must stay here. Run majordomus continuity trust add with no key.";
  throw new Failure("declined", "secret_key_given", message);
}

export async function addKey(
  env: Environment,
  input: { key?: string; record?: string; mine?: boolean },
): Promise<{ public_key: string; label?: string } & Edited> {
  const checkout = await env.checkout();
  const { git } = checkout;
  const { declarations, list } = await currentTrust(env);
  const { key, label } = await signerMeant(env, input.key, input.record);
  if (list.retired.has(key)) {
    throw new Failure("declined", "key_retired", "That key is retired for good. Enrol a new key from that device.");
  }
  if (list.unpaired.has(key)) {
    env.terminal.notice("warning: You removed that device's pair, so it is refused here until you pair it again.");
  }
  const changed = await editSettings(checkout, MESH_FILE, (edit) => {
    edit.changeList(["trust", "allow"], 64, (keys) => [...keys, key]);
  });
  await dropAmendment(git, "distrusted", key);
  await amend(git, "trusted", key, declarations.authority?.commit);
  if (input.mine) await amend(git, "mine", key);
  await refreshOffers(env);
  return { public_key: key, label, file: MESH_FILE, changed };
}

/** Takes a key off the list wherever this clone has it. Gives whether it was anywhere, and whether the file changed. */
async function unlist(env: Environment, key: string): Promise<{ found: boolean; changed: boolean }> {
  const checkout = await env.checkout();
  const { mesh, authority } = await readDeclarations(checkout);
  const working = workingFile(checkout.top, MESH_FILE);
  const isListed = [mesh, working && parseMesh(working)].some((list) => list?.allow.includes(key));
  if (!isListed && !amendments(await env.config(), "trusted").has(key)) return { found: false, changed: false };
  for (const kind of ["trusted", "mine"] as const) await dropAmendment(checkout.git, kind, key);
  await amend(checkout.git, "distrusted", key, authority?.commit);
  const changed = isListed && await editSettings(checkout, MESH_FILE, (edit) => {
    edit.changeList(["trust", "allow"], 64, (keys) => keys.filter((listed) => listed !== key));
  });
  return { found: true, changed };
}

export async function removeKey(env: Environment, { key }: { key: string }): Promise<{ public_key: string } & Edited> {
  if ((await readDeclarations(await env.checkout())).mesh?.trustsEveryKey) {
    const message =
      "The policy is tofu, which trusts keys whether listed or not. Run majordomus continuity trust retire.";
    throw new Failure("declined", "policy_tofu", message);
  }
  const { found, changed } = await unlist(env, key);
  if (pairedKeys(env.variables).includes(key)) {
    env.terminal.notice(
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
  await refreshOffers(env);
  return { public_key: key, file: MESH_FILE, changed };
}

export async function retireKey(
  env: Environment,
  { key }: { key: string },
): Promise<{ public_key: string; pinned: string[]; files: Edited[] }> {
  const [checkout, { store }] = await Promise.all([env.checkout(), openClone(env)]);
  const { records } = await store.at(STORE_REF);
  const pinned = [...records.values()].filter((record) => record.key === key).map(({ id }) => id);
  const changed = await editSettings(checkout, SHARED_FILE, (edit) => {
    edit.changeList(["retired", key], 32, (ids) => [...ids, ...pinned]);
  });
  await amend(checkout.git, "retired", key);
  const mesh = await unlist(env, key);
  await refreshOffers(env);
  return {
    public_key: key,
    pinned,
    files: [{ file: SHARED_FILE, changed }, { file: MESH_FILE, changed: mesh.changed }],
  };
}
