import * as v from "valibot";
import { count, lines } from "../../core/text.ts";
import { rotateHistory } from "../../workflows/browse/history.ts";
import { amount, defineOperation } from "../operation.ts";

export default defineOperation({
  command: "history --rotate",
  summary: "Move the ledger's older lines to an archive",
  details: "Nothing is deleted, and history still shows them. The lines of an open episode stay.",
  example: "majordomus history --rotate --keep 200",
  kind: "command",
  input: v.strictObject({ keep: amount("Leave the newest so many lines (1000 by default)", 0) }),
  output: v.object({ archived: v.number(), kept: v.number(), archive: v.optional(v.string()) }),
  run: (input, env) => rotateHistory(env, input),
  text: ({ archived, kept, archive }) =>
    archive
      ? lines(`Archived ${count(archived, "line")} and kept ${kept}.`, archive)
      : `Nothing to rotate: the ledger's ${count(kept, "line")} are recent (see --keep) or belong to an open episode.`,
});
