import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { hasFailed, Synced } from "../../core/results/sync.ts";
import { count, lines } from "../../core/text.ts";
import { commandFor } from "../../core/wording/advice.ts";
import { listing, nextRows, recordRow, storeSentence } from "../../core/wording/records.ts";
import { syncRows } from "../../core/wording/sync.ts";
import { syncByHand } from "../../workflows/sync/sync.ts";
import { RELEASE_INPUT, SYNC_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity sync",
  summary: "Exchange records with a git remote",
  details: "Only admitted files travel, in either direction, and a push is never forced. "
    + "When the remote is unreachable or refuses, records stay pending and the exit status is 10.",
  example: "majordomus continuity sync --remote origin",
  kind: "command",
  network: true,
  input: v.strictObject({ ...SYNC_INPUT, ...RELEASE_INPUT }),
  commandLineOnly: ["release", "record"],
  output: Synced,
  run: (input, env) => syncByHand(env, input),
  exit: (synced) => hasFailed(synced) ? EXIT.declined : EXIT.done,
  text: (synced, paint, { remote }) =>
    lines(
      syncRows(synced, paint),
      `Store: ${storeSentence(synced.store)}.`,
      listing(`${count(synced.resumable.length, "offer")}:`, synced.resumable, (record) => recordRow(record, paint)),
      nextRows([
        ...hasFailed(synced) ? [commandFor({ do: "sync", remote })] : [],
        ...synced.resumable.length > 0 ? ["majordomus continuity plan"] : [],
      ]),
    ),
});
