import * as v from "valibot";
import { count, lines } from "../../core/text.ts";
import { openEpisodes } from "../../host/state/episodes.ts";
import { rotateLedger } from "../../host/state/ledger-archive.ts";
import { logEvent } from "../log.ts";
import { amount, defineOperation } from "../operation.ts";

export default defineOperation({
  command: "history --rotate",
  summary: "Move the ledger's older lines to an archive",
  details: "Nothing is deleted, and history still shows them. The lines of an open episode stay.",
  example: "majordomus history --rotate --keep 200",
  kind: "command",
  input: v.strictObject({ keep: amount("Leave the newest so many lines (1000 by default)", 0) }),
  output: v.object({ archived: v.number(), kept: v.number(), archive: v.optional(v.string()) }),
  async run({ keep = 1000 }, env) {
    const { state } = await env.checkout();
    const rotation = await rotateLedger(state, keep, openEpisodes(state).map(({ id }) => id), env.now());
    if (rotation.archive) await logEvent(env, { event: "ledger.rotated", ...rotation });
    return rotation;
  },
  text: ({ archived, kept, archive }) =>
    archive
      ? lines(`Archived ${count(archived, "line")} and kept ${kept}.`, archive)
      : `Nothing to rotate: the ledger's ${count(kept, "line")} are recent (see --keep) or belong to an open episode.`,
});
