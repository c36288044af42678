import * as v from "valibot";
import { byTime } from "../../core/record/summary.ts";
import { DiagnosticView, RecordView } from "../../core/record/view.ts";
import { count, lines } from "../../core/text.ts";
import { defineOperation } from "../operation.ts";
import { openClone } from "./clone.ts";
import { diagnosticsOf, readStanding } from "./standing.ts";
import { LineView, lineViews } from "./views.ts";
import { diagnosticRows, listing, NO_RECORD, recordRow } from "./wording.ts";

const LISTED = 30;

export default defineOperation({
  command: "continuity records",
  summary: "List the admitted records of the local store, their lines, and the files that were refused",
  example: "majordomus continuity records --json",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ records: v.array(RecordView), lines: v.array(LineView), diagnostics: v.array(DiagnosticView) }),
  async run(_, env) {
    const standing = await readStanding(await openClone(env));
    const records = standing.graph.inOrder(byTime);
    return { records: records.map(standing.view), lines: lineViews(standing), diagnostics: diagnosticsOf(standing) };
  },
  text({ records, lines: found, diagnostics }, paint) {
    const heading = `${count(records.length, "record")} in ${count(found.length, "line")}, latest first:`;
    return lines(
      records.length === 0 && NO_RECORD,
      listing(heading, records.toReversed(), (record) => recordRow(record, paint), LISTED),
      diagnosticRows(diagnostics, paint),
    );
  },
});
