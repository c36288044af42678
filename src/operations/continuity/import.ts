import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { admit, type StoredFile } from "../../core/record/admission.ts";
import {
  countRefused,
  type Diagnostic,
  diagnostic,
  isTooNew,
  withUpgradeAdvice,
} from "../../core/record/diagnostic.ts";
import { recordPath } from "../../core/record/format.ts";
import { parseParcel } from "../../core/record/parcel.ts";
import { DiagnosticView, RecordView } from "../../core/record/view.ts";
import { count, lines } from "../../core/text.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Contents } from "../../host/store/store.ts";
import { writeFiles } from "../../host/store/tree.ts";
import { defineOperation, option } from "../operation.ts";
import { readGiven } from "../work/input.ts";
import { type Clone, openClone } from "./clone.ts";
import { refreshStanding } from "./saving.ts";
import { resumable } from "./views.ts";
import { diagnosticRows, listing, nextRows, recordRow } from "./wording.ts";

const MOST_BYTES = 128 * 1024 * 1024;

/** The files that the store gains, as from a remote: the admitted, and those of a later format. */
async function sift(
  { identity, withdrawn }: Clone,
  local: Contents,
  files: StoredFile[],
): Promise<{ taken: StoredFile[]; refusals: Diagnostic[] }> {
  const gone = new Set([...withdrawn.keys()].map(recordPath));
  const taken = new Map<string, StoredFile>();
  const refusals: Diagnostic[] = [];
  for (const file of files.filter(({ path }) => !gone.has(path))) {
    const { path } = file;
    const admission = await admit(file, { repository: identity });
    if ("refusal" in admission) refusals.push(admission.refusal);
    const isGain = "refusal" in admission
      ? isTooNew(admission.refusal) && !local.files.has(path) && !taken.has(path)
      : !local.records.has(admission.stored.id);
    if (isGain) taken.set(path, file);
  }
  return { taken: [...taken.values()], refusals };
}

export default defineOperation({
  command: "continuity import",
  summary: "Take the records of an export into the local store, through the same admission as a sync",
  details: "The exit status is 10 when any file of it was refused. The others are taken all the same.",
  example: "majordomus continuity import records.txt",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ file: option("FILE", "The export. By default, standard input") }),
  positional: ["file"],
  output: v.object({
    imported: v.number(),
    refused: v.number(),
    resumable: v.array(RecordView),
    diagnostics: v.array(DiagnosticView),
  }),
  async run({ file = "-" }, env) {
    const clone = await openClone(env);
    const { files, damagedLines } = parseParcel(await readGiven(file, env, MOST_BYTES));
    const before = await clone.store.at(STORE_REF);
    const { taken, refusals } = await sift(clone, before, files);
    for (const line of damagedLines) {
      refusals.push(diagnostic("error", "record_malformed", `Line ${line} of the export is cut or altered.`));
    }
    const put = await writeFiles(clone.repository, taken);
    const after = await clone.store.advance(before, () => ({ put, remove: [] }));
    return {
      imported: after.records.size - before.records.size,
      refused: countRefused(refusals),
      resumable: resumable(await refreshStanding(clone)),
      diagnostics: withUpgradeAdvice(refusals),
    };
  },
  exit: ({ refused }) => refused > 0 ? EXIT.declined : EXIT.done,
  text: ({ imported, resumable, diagnostics }, paint) =>
    lines(
      `Imported ${count(imported, "new record")}.`,
      diagnosticRows(diagnostics, paint),
      listing(`${count(resumable.length, "offer")}:`, resumable, (record) => recordRow(record, paint)),
      nextRows(resumable.length > 0 ? ["majordomus continuity plan"] : []),
    ),
});
