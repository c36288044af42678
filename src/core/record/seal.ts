// Turns a record into its signed file, with the members in the order that the format gives.
import { h32 } from "../crypto/digest.ts";
import { toHex } from "../crypto/hex.ts";
import { publicKeyOf, sign } from "../crypto/signatures.ts";
import { type ContinuityRecord, recordPath, signedBytes, type StoredRecord } from "./format.ts";

export interface Sealed {
  stored: StoredRecord;
  path: string;
  bytes: Uint8Array;
}

/** The named members in that order, less those that are absent or an empty list. */
function arranged<Value extends object>(value: Value, ...order: (keyof Value)[]): Value {
  const members = order.map((name) => [name, value[name]]);
  return Object.fromEntries(
    members.filter(([, member]) => Array.isArray(member) ? member.length > 0 : member !== undefined),
  );
}

function inWireOrder({ device, source, task, decisions, handover, ...rest }: ContinuityRecord): ContinuityRecord {
  const record: ContinuityRecord = {
    ...rest,
    device: arranged(device, "node", "label"),
    source: arranged(source, "branch", "head", "working_tree", "changed", "changed_total", "fingerprint"),
    task: task && arranged(task, "id", "title", "profile", "scope", "outcome"),
    decisions: decisions?.map((decision) => arranged(decision, "title", "text")),
    handover: arranged(handover, "id", "task", "issue", "milestone", "branch", "head", "created_at", "name", "body"),
  };
  // dprint-ignore
  return arranged(
    record,
    "schema", "repository", "device", "session", "episode", "line", "parent", "published_at", "producer",
    "source", "task", "decisions", "handover",
  );
}

/** Signs a record and gives its file. It judges nothing: pass the result through `admit` before storing it. */
export async function seal(draft: ContinuityRecord, seed: Uint8Array): Promise<Sealed> {
  const record = inWireOrder(draft);
  const { message, canonical } = signedBytes(record);
  const stored: StoredRecord = {
    id: await h32(canonical),
    public_key: toHex(await publicKeyOf(seed)),
    signature: toHex(await sign(message, seed)),
    record,
  };
  return {
    stored,
    path: recordPath(stored.id),
    bytes: new TextEncoder().encode(`${JSON.stringify(stored, null, 2)}\n`),
  };
}
