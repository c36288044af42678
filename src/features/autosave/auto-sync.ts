// The command that hooks start in the background.
import * as v from "valibot";
import type { Invocation } from "../../host/invocation.ts";
import { withTimeLimit } from "../../host/self.ts";
import { inCheckout } from "../../workspace/open.ts";
import { defineOperation, described, flag } from "../operation.ts";
import { AUTO_SYNC_LIMIT_MS, type Occasion, OCCASIONS } from "../sync/background.ts";
import { runRound } from "./round.ts";
import { SAVE_OUTCOMES, type SaveOutcome } from "./save.ts";
import { watch } from "./watch.ts";

async function autoSync(
  { occasion = "start", watch: stays }: { occasion?: Occasion; watch?: boolean },
  invocation: Invocation,
): Promise<{ outcome?: SaveOutcome }> {
  const isArrival = occasion === "arrival";
  const round = (given: Invocation) => inCheckout(runRound)({ isArrival }, given);
  if (!stays) return { outcome: (await withTimeLimit(AUTO_SYNC_LIMIT_MS, () => round(invocation))).outcome };
  await watch(invocation, isArrival ? round : undefined);
  return {};
}

const SENTENCES: Record<SaveOutcome, string> = {
  published: "The work was saved.",
  nothing_new: "There was nothing new to save.",
  kept_local: "Nothing was saved, since the work has gone on elsewhere, or may have.",
  refused: "The latest handover could not be sent. Run majordomus leave to see why.",
};

export const continuityAutoSyncCommand = defineOperation({
  command: "continuity auto-sync",
  summary: "Fetch, save what is new and send it encrypted, as hooks do in the background with majordomus.autoSync",
  details:
    "Without --watch it ends after three minutes at most. It resumes only at an arrival, which is a start with hands-off on. "
    + "Nothing is saved while the remote is out of reach.",
  example: "majordomus continuity auto-sync --occasion end",
  kind: "command",
  network: true,
  commandLineOnly: true,
  input: v.strictObject({
    occasion: v.optional(
      described(v.picklist(OCCASIONS), "What prompted it", "EVENT"),
    ),
    watch: flag("Stay as this clone's watcher until all is sent and every session has ended. Hooks start it so"),
  }),
  output: v.object({ outcome: v.optional(v.picklist(SAVE_OUTCOMES)) }),
  run: autoSync,
  text: ({ outcome }) => outcome ? SENTENCES[outcome] : "The watcher has ended.",
});
