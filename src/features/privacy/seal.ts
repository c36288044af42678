// Encrypts and signs a private record.
import { plainText, type Privacy, publicPart } from "../../core/codec/private.ts";
import { Failure } from "../../core/failure.ts";
import { admit } from "../../core/record/admission.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import { seal, type Sealed } from "../../core/record/seal.ts";

const MOST_TRIES = 20;

/** By chance, base64 can look like a secret, which admission refuses. Encrypting again gives other text. */
export async function sealUntilAdmitted(encrypt: () => Promise<ContinuityRecord>, seed: Uint8Array): Promise<Sealed> {
  for (let tries = 1;; tries++) {
    const record = await encrypt();
    const sealed = await seal(record, seed);
    const admission = await admit(sealed, { repository: record.repository });
    if ("stored" in admission) return sealed;
    if (tries === MOST_TRIES) throw new Failure("internal", admission.refusal.code, admission.refusal.message);
  }
}

export async function sealPrivately(
  record: ContinuityRecord,
  seed: Uint8Array,
  readers: string[],
  privacy: Privacy,
  inTheOpen: Parameters<typeof publicPart>[3],
): Promise<Sealed> {
  const { encryptToText } = await import("../../core/privacy/age.ts");
  const encrypt = async (): Promise<ContinuityRecord> =>
    publicPart(record, readers.length, await encryptToText(plainText(record, privacy), readers), inTheOpen);
  return sealUntilAdmitted(encrypt, seed);
}
