import { type ContinuityRecord, SIGNING_DOMAIN } from "./format.ts";

/** RFC 8785: keys sorted by UTF-16 code unit at every depth, no white space, ECMAScript's numbers and escapes. */
export function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  const members = Object.entries(value).filter(([, member]) => member !== undefined)
    .sort(([one], [other]) => one < other ? -1 : 1);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${canonicalJson(member)}`).join(",")}}`;
}

/** The bytes that a device signs, and within them the canonical bytes that the id is the hash of. */
export function signedBytes(record: ContinuityRecord): { message: Uint8Array; canonical: Uint8Array } {
  const message = new TextEncoder().encode(SIGNING_DOMAIN + canonicalJson(record));
  return { message, canonical: message.subarray(SIGNING_DOMAIN.length) };
}
