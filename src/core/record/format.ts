// The wire format: its constants, bounds and types, and the bytes that are signed. Changing any of these makes another
// format.

export const SCHEMA = "majordomus-continuity/v1";

/** Signed ahead of the canonical bytes, so that a signature means nothing anywhere else. */
export const SIGNING_DOMAIN = "majordomus-continuity-record/v1\n";

/** Sizes are UTF-8 bytes; `changed` and `decisions` are counts. */
export const BOUNDS = {
  file: 160 * 1024,
  body: 32 * 1024,
  changed: 200,
  decisions: 32,
  decisionText: 4096,
  reference: 64,
  name: 256,
} as const;

export interface Device {
  node: string;
  label: string;
}

export interface Source {
  branch?: string;
  head?: string;
  working_tree: "clean" | "dirty";
  changed?: string[];
  changed_total: number;
  fingerprint?: string;
}

export interface TaskRef {
  id: string;
  title: string;
  profile?: string;
  scope?: string[];
  outcome?: string;
}

export interface Decision {
  title: string;
  text: string;
}

export interface Handover {
  id: string;
  task?: string;
  issue?: string;
  milestone?: string;
  branch?: string;
  head?: string;
  created_at?: string;
  name?: string;
  body: string;
}

/** What a device signs. */
export interface ContinuityRecord {
  schema: typeof SCHEMA;
  repository: string;
  device: Device;
  session?: string;
  episode: "open" | "none";
  line?: string;
  parent?: string;
  published_at: string;
  producer: string;
  source: Source;
  task?: TaskRef;
  decisions?: Decision[];
  handover: Handover;
}

/** What a file of the store holds. */
export interface StoredRecord {
  id: string;
  public_key: string;
  signature: string;
  record: ContinuityRecord;
}

export const recordPath = (id: string): string => `records/${id}.json`;

export const isRecordPath = (path: string): boolean => /^records\/[0-9a-f]{32}\.json$/.test(path);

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

/** Raise it when any file's verdict or summary could change: kept verdicts of another version are dropped. */
export const ADMISSION_VERSION = 4;
