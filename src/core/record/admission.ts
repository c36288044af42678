// The nine checks that a file passes before anything reads it. The first to fail names the refusal.
import type { Backend } from "../crypto/backend.ts";
import { h32 } from "../crypto/digest.ts";
import { fromHex } from "../crypto/hex.ts";
import { loadVerifier } from "../crypto/signatures.ts";
import { type Diagnostic, diagnostic, strayFile, tooLarge } from "./diagnostic.ts";
import { BOUNDS, isRecordPath, recordPath, SCHEMA, signedBytes, type StoredRecord } from "./format.ts";
import { findUnportable } from "./portability.ts";
import { findUnsignedMember, type Flaw, readShape } from "./shape.ts";

export interface StoredFile {
  path: string;
  bytes: Uint8Array;
}

interface AdmissionOptions {
  /** The identity that a record must have. */
  repository: string;
  backend?: Backend;
}

export type Admission = { stored: StoredRecord } | { refusal: Diagnostic };

const LATER_SCHEMA = /^majordomus-continuity\/v([2-9]|[1-9]\d+)$/;

/** Keeps a byte-order mark in the text, where the parser refuses it. */
const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The parser's own message quotes its input, so it is dropped. */
function parse(bytes: Uint8Array): { json: string; value: { record?: { schema?: unknown } } | null } | undefined {
  try {
    const json = UTF8.decode(bytes);
    return { json, value: JSON.parse(json) };
  } catch {
    return undefined;
  }
}

/** A field is named by its JSON pointer within the record. */
function describe({ at: [outer, ...inner], problem }: Flaw): string {
  if (inner.length > 0 && outer === "record") return `/${inner.join("/")} ${problem}.`;
  return `${outer === undefined ? "The file" : `The file's ${outer}`} ${problem}.`;
}

const isLater = (schema: unknown): boolean => typeof schema === "string" && LATER_SCHEMA.test(schema);

export const claimsLaterSchema = (bytes: Uint8Array): boolean => isLater(parse(bytes)?.value?.record?.schema);

export async function admit(
  { path, bytes }: StoredFile,
  { repository, backend }: AdmissionOptions,
): Promise<Admission> {
  const refuse = (code: string, message: string): Admission => ({ refusal: diagnostic("error", code, message, path) });

  // 1. Name. Whoever lists the store checks that the entry is a regular file, and the only one of its name.
  if (!isRecordPath(path)) return { refusal: strayFile(path) };

  // 2. Size.
  if (bytes.length > BOUNDS.file) return { refusal: tooLarge(path) };

  // 3. UTF-8 with no byte-order mark, and JSON.
  const parsed = parse(bytes);
  if (!parsed) return refuse("record_malformed", "The file is not JSON in UTF-8 with no byte-order mark.");

  // 4. Schema.
  const schema = parsed.value?.record?.schema;
  if (isLater(schema)) {
    return refuse("schema_too_new", "/schema is of a later version of the format. Upgrade majordomus to read it.");
  }
  if (schema !== SCHEMA) return refuse("schema_unknown", `/schema is not ${SCHEMA}.`);

  // 5. Shape and bounds, and no member that the signature does not cover.
  const shaped = readShape(parsed.value);
  if ("flaw" in shaped) return refuse("record_malformed", describe(shaped.flaw));
  const { stored } = shaped;
  const unsigned = findUnsignedMember(parsed.json, stored);
  if (unsigned) return refuse("record_malformed", describe(unsigned));

  // 6. Ids.
  const { record } = stored;
  const { message, canonical } = signedBytes(record);
  if (stored.id !== await h32(canonical)) {
    return refuse("id_mismatch", "The id is not the hash of the record: it was altered after it was written.");
  }
  if (path !== recordPath(stored.id)) return refuse("id_mismatch", "The file is not named after the id that it holds.");
  if (record.handover.id !== await h32(record.handover.body)) {
    return refuse("id_mismatch", "/handover/id is not the hash of /handover/body.");
  }

  // 7. Key and signature.
  const publicKey = fromHex(stored.public_key);
  if (record.device.node !== await h32(publicKey)) {
    return refuse("bad_signature", "/device/node is not the device that public_key belongs to.");
  }
  const verifier = await loadVerifier(backend);
  const [holds] = await verifier.verify([{ publicKey, signature: fromHex(stored.signature), message }]);
  if (!holds) return refuse("bad_signature", "The signature does not hold: this device did not sign this record.");

  // 8. Repository.
  if (record.repository !== repository) return refuse("foreign_repository", "/repository names another repository.");

  // 9. Portability.
  const unportable = findUnportable(record);
  return unportable ? refuse(unportable.code, unportable.message) : { stored };
}
