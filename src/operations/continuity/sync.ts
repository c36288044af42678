import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { LINE_RELATIONS } from "../../core/lineage/exchange.ts";
import { DiagnosticView, RecordView } from "../../core/record/view.ts";
import { count, lines } from "../../core/text.ts";
import { defineOperation, option, type Paint } from "../operation.ts";
import { synchronise } from "./synchronisation.ts";
import { StoreView } from "./views.ts";
import { diagnosticRows, listing, nextRows, recordRow, storeSentence } from "./wording.ts";

export const SYNC_INPUT = {
  remote: option("NAME", "The git remote. By default the configured one, the last used, the upstream or origin"),
  ref: option("REF", "The ref that carries records there, such as refs/heads/continuity"),
};

export const Synced = v.object({
  remote: v.optional(v.string()),
  action: v.picklist(["none", "fetched", "published", "exchanged", "no_remote", "unreachable", "rejected"]),
  detail: v.optional(v.string()),
  fetched: v.number(),
  published: v.number(),
  lines: v.array(v.object({ line: v.string(), relation: v.picklist(LINE_RELATIONS), heads: v.array(v.string()) })),
  store: StoreView,
  resumable: v.array(RecordView),
  diagnostics: v.array(DiagnosticView),
});
export type Synced = v.InferOutput<typeof Synced>;

export const hasFailed = ({ action }: Synced): boolean => action === "unreachable" || action === "rejected";

/** What the sync did, with git's words when it failed, and what it found wrong. */
export function syncRows(synced: Synced, paint: Paint): string[] {
  const { remote, action, detail, fetched, published } = synced;
  const sentences: Partial<Record<Synced["action"], string>> = {
    no_remote: "There is no remote to sync with. Add one with git remote add, or name one with --remote.",
    unreachable: `Could not reach ${remote}:`,
    rejected: `${remote} did not take the records${fetched > 0 ? `, but gave ${fetched}` : ""}:`,
  };
  return [
    sentences[action] ?? `Synced with ${remote}: ${count(fetched, "record")} fetched, ${published} sent.`,
    ...detail?.split("\n").map((line) => `  ${line}`) ?? [],
    ...diagnosticRows(synced.diagnostics.filter(({ code }) => code !== `continuity.${action}`), paint),
  ];
}

export default defineOperation({
  command: "continuity sync",
  summary: "Exchange records with a git remote",
  details: "Only admitted files travel, in either direction, and a push is never forced. "
    + "When the remote is unreachable or refuses, records stay pending and the exit status is 10.",
  example: "majordomus continuity sync --remote origin",
  kind: "command",
  network: true,
  input: v.strictObject(SYNC_INPUT),
  output: Synced,
  run: (input, env) => synchronise(env, input),
  exit: (synced) => hasFailed(synced) ? EXIT.declined : EXIT.done,
  text: (synced, paint) =>
    lines(
      syncRows(synced, paint),
      `Store: ${storeSentence(synced.store)}.`,
      listing(`${count(synced.resumable.length, "offer")}:`, synced.resumable, (record) => recordRow(record, paint)),
      nextRows([
        ...hasFailed(synced) ? ["majordomus continuity sync"] : [],
        ...synced.resumable.length > 0 ? ["majordomus continuity plan"] : [],
      ]),
    ),
});
