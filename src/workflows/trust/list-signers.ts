import { h32 } from "../../core/crypto/digest.ts";
import { fromHex } from "../../core/crypto/hex.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import type { Signers } from "../../core/results/setup.ts";
import { listedTrust } from "../../core/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { declaredTrust } from "../../host/trust/amendments.ts";
import { pairedDevices } from "../../host/trust/pairs.ts";
import { openClone } from "../clone/open-clone.ts";

/** The keys on the trust list, the paired ones, and those that have signed records. */
export async function listSigners(env: Environment): Promise<Signers> {
  const { trust, key: own, store, declarations } = await openClone(env);
  const signed = new Map<string, RecordSummary[]>();
  for (const key of [...trust.allowed, ...trust.paired, ...trust.retired, ...own ? [own.publicKey] : []]) {
    signed.set(key, []);
  }
  for (const record of (await store.at(STORE_REF)).records.values()) {
    if (!signed.get(record.key)?.push(record)) signed.set(record.key, [record]);
  }
  const paired = new Map(pairedDevices(env.variables).map(({ key, label }) => [key, label]));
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
