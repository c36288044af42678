// Finds the record that a person names by its id, or by the first digits of it.
import { Failure } from "../../core/failure.ts";
import { bySeries, seriesOf } from "../../core/lineage/series.ts";
import { type Diagnostic, notAdmitted } from "../../core/record/diagnostic.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Contents } from "./contents.ts";

/** A command that was printed a moment ago may name a save that is gone. It means the newest of that series. */
function successors({ records, replaced }: Contents, start: string): RecordSummary[] {
  const gone = [...replaced?.() ?? []].filter(([id]) => id.startsWith(start));
  const series = gone.length === 1 ? seriesOf(gone[0][1]) : undefined;
  const [members, other] = bySeries([...records.values()].filter(({ serial }) => series && serial?.startsWith(series)))
    .values();
  return members && !other ? members.slice(-1) : [];
}

/** The files whose id starts with `prefix`, admitted or not. */
export function recordsNamed(local: Contents, prefix: string): { admitted: RecordSummary[]; refused: Diagnostic[] } {
  const start = prefix.trim().toLowerCase();
  if (!/^[0-9a-f]{1,32}$/.test(start)) return { admitted: [], refused: [] };
  const admitted = [...local.records.values()].filter(({ id }) => id.startsWith(start));
  return {
    admitted: admitted.length > 0 ? admitted : successors(local, start),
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
