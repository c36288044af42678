// Reads an admitted record into typed values.
import type { StoredRecord } from "../record/format.ts";
import { readCodeMark, readCover, withoutCodeMark } from "./body.ts";
import { type DecodedRecord, KEPT_SUFFIX, type RecordContent } from "./content.ts";
import { decisionsOf, passedOverBy, questionsOf } from "./entries.ts";
import { withoutEscapes } from "./escapes.ts";

export { isSettling, passedOverBy } from "./entries.ts";

export function decodeRecord(stored: StoredRecord): DecodedRecord {
  const written = withoutEscapes(stored.record);
  const { body } = written.handover;
  const { decisions, leftOut } = decisionsOf(written);
  const cover = readCover(body);
  const record: RecordContent = {
    ...written,
    ...cover?.mark,
    ...readCodeMark(written),
    ...written.producer.endsWith(KEPT_SUFFIX) && { isCodeKept: true },
    handover: { ...written.handover, body: withoutCodeMark(body) },
    decisions,
    decisionsLeftOut: leftOut,
    questions: questionsOf(written),
    passedOver: passedOverBy(written),
    readers: cover?.readers,
  };
  return { ...stored, record };
}
