// `majordomus-continuity/core`, which needs no runtime. All that is exported here is kept in later releases.
import * as admission from "../../core/record/admission.ts";
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import type { StoredRecord } from "../../core/record/format.ts";

export type { Diagnostic, StoredRecord };

export type Admission = { stored: StoredRecord } | { refusal: Diagnostic };

/**
 * Puts one file of a store, `records/ID.json`, through the nine checks. `repository` is the identity that it must have.
 * An admitted record is sound and was signed by its `public_key`. Whether to trust that key is the caller's to say.
 */
export async function admit(
  file: { path: string; bytes: Uint8Array },
  options: { repository: string },
): Promise<Admission> {
  // An ArrayBuffer has no length, so it would slip past the bound on size.
  if (typeof file?.path !== "string" || !(file.bytes instanceof Uint8Array)) {
    throw new TypeError("admit needs the file as { path, bytes }, with its bytes in a Uint8Array.");
  }
  if (typeof options?.repository !== "string") {
    throw new TypeError("admit needs { repository }: the identity that majordomus continuity status prints.");
  }
  return await admission.admit(file, { repository: options.repository });
}
