import * as v from "valibot";
import { h32 } from "../../core/crypto/digest.ts";
import { fromHex } from "../../core/crypto/hex.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { clip, count, lines, oneLine } from "../../core/text.ts";
import { listedTrust } from "../../core/trust.ts";
import { declaredTrust } from "../../host/settings/amendments.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { openClone } from "../continuity/clone.ts";
import { listing } from "../continuity/wording.ts";
import { defineOperation } from "../operation.ts";

const Signer = v.object({
  public_key: v.string(),
  node: v.string(),
  label: v.optional(v.string()),
  trust: v.picklist(["trusted", "untrusted", "undeclared", "retired"]),
  this_device: v.boolean(),
  mine: v.boolean(),
  /** Its trust comes from a change in this clone that the default branch does not have. */
  unmerged: v.boolean(),
  records: v.number(),
});

function signerRow(
  { public_key, label, trust, this_device, mine, unmerged, records }: v.InferOutput<typeof Signer>,
): string {
  const notes = [
    trust,
    unmerged && "in this clone only",
    this_device && "this device",
    mine && "mine",
    count(records, "record"),
  ];
  return `${public_key}  ${label === undefined ? "" : `${clip(oneLine(label), 40)}: `}${
    notes.filter(Boolean).join(", ")
  }`;
}

const POLICIES = {
  none: "There is no trust list, so any signer can be resumed, with a warning. Run majordomus continuity trust add.",
  listed: "Only listed keys are trusted.",
  tofu: "The policy is tofu: every key that is not retired is trusted.",
};

export default defineOperation({
  command: "continuity trust list",
  summary: "List the keys on the trust list, and those that have signed records",
  example: "majordomus continuity trust list",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ policy: v.picklist(["none", "listed", "tofu"]), keys: v.array(Signer) }),
  async run(_, env) {
    const { trust, key: own, store, declarations } = await openClone(env);
    const signed = new Map<string, RecordSummary[]>();
    for (const key of [...trust.allowed, ...trust.retired, ...own ? [own.publicKey] : []]) signed.set(key, []);
    for (const record of (await store.at(STORE_REF)).records.values()) {
      if (!signed.get(record.key)?.push(record)) signed.set(record.key, [record]);
    }
    const declared = declaredTrust(declarations);
    const keys = await Promise.all([...signed].map(async ([key, records]) => ({
      public_key: key,
      node: await h32(fromHex(key)),
      label: key === own?.publicKey ? own.device.label : records.toSorted(byTime).at(-1)?.label,
      trust: trust.retired.has(key) ? "retired" as const : listedTrust(trust, key),
      this_device: key === own?.publicKey,
      mine: trust.mine.has(key),
      unmerged: listedTrust(trust, key) !== listedTrust(declared, key),
      records: records.length,
    })));
    return { policy: trust.everyKey ? "tofu" as const : trust.declared ? "listed" as const : "none" as const, keys };
  },
  text: ({ policy, keys }) => lines(POLICIES[policy], listing(`${count(keys.length, "key")}:`, keys, signerRow, 100)),
});
