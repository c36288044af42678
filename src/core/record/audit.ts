// What `verify` finds in a store beyond admission: broken lineage, and signers that the trust list does not admit.
import { Graph } from "../lineage/graph.ts";
import { findLines, isDiverged, lineageDiagnostics } from "../lineage/lines.ts";
import type { SharedSettings } from "../settings/defaults.ts";
import { listedTrust, type TrustList } from "../trust.ts";
import { type Diagnostic, diagnostic } from "./diagnostic.ts";
import { recordPath } from "./format.ts";
import type { RecordLinks } from "./summary.ts";

/**
 * With no `trust`, every signer counts. `saves` come and go, so they make no fork here. `forked` are the heads of the
 * lines that have several.
 */
export function auditRecords(
  records: ReadonlyMap<string, RecordLinks>,
  { retired, withdrawn }: SharedSettings,
  trust?: TrustList,
  saves: RecordLinks[] = [],
): { untrusted: number; diagnostics: Diagnostic[]; forked: RecordLinks[] } {
  const pinned = new Set([...retired].flatMap(([key, ids]) => ids.map((id) => key + id)));
  const isListed = (key: string): boolean => !trust || listedTrust(trust, key) !== "untrusted";
  const counts = ({ key, id }: RecordLinks): boolean => isListed(key) || pinned.has(key + id);
  const untrusted = [...records.values(), ...saves].filter((record) => !counts(record)).map(({ id, key }) => {
    const cause = retired.has(key) ? "was retired before this record was pinned" : "is not on the trust list";
    return diagnostic("error", "untrusted_signer", `The signer's key ${key} ${cause}.`, recordPath(id));
  });
  const lingering = [...withdrawn.keys()].filter((id) => records.has(id) || saves.some((save) => save.id === id)).map((
    id,
  ) =>
    diagnostic(
      "warning",
      "withdrawn_present",
      "It is withdrawn. Run majordomus continuity sync to remove it.",
      recordPath(id),
    )
  );
  const graph = new Graph(records, new Map([...withdrawn].filter(([id]) => !records.has(id))));
  const lines = findLines(graph, counts, undefined, isListed);
  const lineage = [...lineageDiagnostics(graph, lines), ...saves.flatMap((save) => graph.fault(save) ?? [])];
  const forked = [...lines.byId.values()].filter(isDiverged).flatMap(({ live }) => live);
  return { untrusted: untrusted.length, diagnostics: [...untrusted, ...lingering, ...lineage], forked };
}
