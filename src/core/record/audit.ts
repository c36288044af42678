// What `verify` finds in a store beyond admission: broken lineage, and signers that the trust list does not admit.
import { Graph } from "../lineage/graph.ts";
import { findLines, lineageDiagnostics } from "../lineage/lines.ts";
import type { SharedSettings } from "../settings/defaults.ts";
import { listedTrust, type TrustList } from "../trust.ts";
import { type Diagnostic, diagnostic } from "./diagnostic.ts";
import { recordPath } from "./format.ts";
import type { RecordLinks } from "./summary.ts";

/** With no `trust`, every signer counts. */
export function auditRecords(
  records: ReadonlyMap<string, RecordLinks>,
  { retired, withdrawn }: SharedSettings,
  trust?: TrustList,
): { untrusted: number; diagnostics: Diagnostic[] } {
  const pinned = new Set([...retired].flatMap(([key, ids]) => ids.map((id) => key + id)));
  const counts = ({ key, id }: RecordLinks): boolean =>
    !trust || listedTrust(trust, key) !== "untrusted" || pinned.has(key + id);
  const untrusted = [...records.values()].filter((record) => !counts(record)).map(({ id, key }) => {
    const cause = retired.has(key) ? "was retired before this record was pinned" : "is not on the trust list";
    return diagnostic("error", "untrusted_signer", `The signer's key ${key} ${cause}.`, recordPath(id));
  });
  const lingering = [...withdrawn.keys()].filter((id) => records.has(id)).map((id) =>
    diagnostic(
      "warning",
      "withdrawn_present",
      "It is withdrawn. Run majordomus continuity sync to remove it.",
      recordPath(id),
    )
  );
  const graph = new Graph(records, new Map([...withdrawn].filter(([id]) => !records.has(id))));
  const lineage = lineageDiagnostics(graph, findLines(graph, counts));
  return { untrusted: untrusted.length, diagnostics: [...untrusted, ...lingering, ...lineage] };
}
