import * as v from "valibot";
import { RecordList } from "../../core/results/store.ts";
import { count, lines } from "../../core/text.ts";
import { diagnosticRows, listing, NO_RECORD, recordRow } from "../../core/wording/records.ts";
import { listRecords } from "../../workflows/browse/store-status.ts";
import { defineOperation } from "../operation.ts";

const LISTED = 30;

export default defineOperation({
  command: "continuity records",
  summary: "List the admitted records of the local store, their lines, and the files that were refused",
  example: "majordomus continuity records --json",
  kind: "query",
  input: v.strictObject({}),
  output: RecordList,
  run: (_, env) => listRecords(env),
  text({ records, lines: found, diagnostics }, paint) {
    const heading = `${count(records.length, "record")} in ${count(found.length, "line")}, latest first:`;
    return lines(
      records.length === 0 && NO_RECORD,
      listing(heading, records.toReversed(), (record) => recordRow(record, paint), LISTED),
      diagnosticRows(diagnostics, paint),
    );
  },
});
