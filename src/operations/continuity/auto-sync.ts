import * as v from "valibot";
import { AUTO_SYNC_OUTCOMES, autoSync, type AutoSyncOutcome } from "../../workflows/background/auto-sync.ts";
import { OCCASIONS } from "../../workflows/sync/start-auto-sync.ts";
import { defineOperation, described } from "../operation.ts";

const SENTENCES: Record<AutoSyncOutcome, string> = {
  published: "The latest handover was published.",
  nothing_new: "There was no new handover to publish.",
  kept_local: "A derived handover stays here: its line has moved on elsewhere, or may have.",
  refused: "The latest handover could not be published. Run majordomus continuity publish to see why.",
};
export default defineOperation({
  command: "continuity auto-sync",
  summary:
    "Fetch, publish the latest handover encrypted and sync, as hooks do in the background with majordomus.autoSync",
  details: "It ends after three minutes at most, and resumes only at an arrival, which is a start with hands-off on. "
    + "A derived handover is published only when the remote shows that its line has not moved on.",
  example: "majordomus continuity auto-sync --occasion end",
  kind: "command",
  network: true,
  commandLineOnly: true,
  input: v.strictObject({
    occasion: v.optional(
      described(v.picklist(OCCASIONS), "What prompted it. A turn derives a handover first", "EVENT"),
    ),
  }),
  output: v.object({ outcome: v.picklist(AUTO_SYNC_OUTCOMES) }),
  run: async ({ occasion = "start" }, env) => ({ outcome: await autoSync(env, occasion) }),
  text: ({ outcome }) => SENTENCES[outcome],
});
