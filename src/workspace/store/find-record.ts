// Finds the record that a person names by its id, or by the first digits of it.
import { Failure } from "../../core/failure.ts";
import { type Diagnostic, notAdmitted } from "../../core/record/diagnostic.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Contents } from "./store.ts";

/** The files whose id starts with `prefix`, admitted or not. */
export function recordsNamed(local: Contents, prefix: string): { admitted: RecordSummary[]; refused: Diagnostic[] } {
  const start = prefix.trim().toLowerCase();
  if (!/^[0-9a-f]{1,32}$/.test(start)) return { admitted: [], refused: [] };
  return {
    admitted: [...local.records.values()].filter(({ id }) => id.startsWith(start)),
    refused: [...local.refusals].filter(([path]) => path.startsWith(`records/${start}`)).map(([, refusal]) => refusal),
  };
}

export function oneRecordNamed(local: Contents, prefix: string): RecordSummary {
  const { admitted, refused: [refused] } = recordsNamed(local, prefix);
  if (admitted.length === 1) return admitted[0];
  if (admitted.length > 1) {
    throw new Failure(
      "usage",
      "record_ambiguous",
      `${admitted.length} records have an id that starts so. Give more of it.`,
    );
  }
  if (refused) throw new Failure("declined", refused.code, notAdmitted(refused));
  const message = "This store holds no record with that id. Run majordomus continuity records to see them.";
  throw new Failure("missing", "record_unknown", message);
}
