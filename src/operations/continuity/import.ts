import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { Imported } from "../../core/results/sync.ts";
import { count, lines } from "../../core/text.ts";
import { diagnosticRows, listing, nextRows, recordRow } from "../../core/wording/records.ts";
import { importRecords } from "../../workflows/sync/export-import.ts";
import { defineOperation, option } from "../operation.ts";

export default defineOperation({
  command: "continuity import",
  summary: "Take the records of an export into the local store, through the same admission as a sync",
  details: "The exit status is 10 when any file of it was refused. The others are taken all the same.",
  example: "majordomus continuity import records.txt",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ file: option("FILE", "The export. By default, standard input") }),
  positional: ["file"],
  output: Imported,
  run: (input, env) => importRecords(env, input),
  exit: ({ refused }) => refused > 0 ? EXIT.declined : EXIT.done,
  text: ({ imported, resumable, diagnostics }, paint) =>
    lines(
      `Imported ${count(imported, "new record")}.`,
      diagnosticRows(diagnostics, paint),
      listing(`${count(resumable.length, "offer")}:`, resumable, (record) => recordRow(record, paint)),
      nextRows(
        resumable.length > 0
          ? [resumable.some(({ code }) => code) ? "majordomus arrive --take" : "majordomus continuity plan"]
          : [],
      ),
    ),
});
