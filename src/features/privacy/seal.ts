// Turns a finished record into a private one.
import { withoutCodeMark } from "../../core/code/mark.ts";
import { Failure } from "../../core/failure.ts";
import type { Problem } from "../../core/handover/problems.ts";
import { plainText, publicPart } from "../../core/private/contents.ts";
import { describePrivate, handoverRoom, plainRoom } from "../../core/private/cover.ts";
import { admit } from "../../core/record/admission.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import { seal, type Sealed } from "../../core/record/seal.ts";
import { byteLength } from "../../core/text.ts";
import type { Readers } from "./readers.ts";

/** Base64 holds one of admission's secret shapes by chance now and then. New randomness gives other text. */
const MOST_TRIES = 20;

export function privateSizeProblems(record: ContinuityRecord, { readers, audience }: Readers): Problem[] {
  const [size, room] = [byteLength(withoutCodeMark(record.handover.body)), handoverRoom(readers.length)];
  const message = size > room
    ? `The handover has ${size} bytes, and one that is ${
      describePrivate(readers.length)
    } may have ${room}. Shorten it, or pass --fit.`
    : byteLength(plainText(record, audience)) > plainRoom(readers.length)
      && "The handover and its task do not fit a private record together. Shorten it, or the task's scope.";
  return message ? [{ code: "continuity.record_malformed", message }] : [];
}

export async function sealPrivately(
  record: ContinuityRecord,
  seed: Uint8Array,
  { readers, audience }: Readers,
  replaces: string[],
): Promise<Sealed> {
  const { encryptToText } = await import("../../core/privacy/age.ts");
  for (let tries = 1;; tries++) {
    const armoured = await encryptToText(plainText(record, audience), readers);
    const sealed = await seal(await publicPart(record, readers.length, armoured, replaces), seed);
    const admission = await admit(sealed, { repository: record.repository });
    if ("stored" in admission) return sealed;
    if (tries === MOST_TRIES) throw new Failure("internal", admission.refusal.code, admission.refusal.message);
  }
}
