// The command that hooks start in the background.
import * as v from "valibot";
import type { Invocation } from "../../host/invocation.ts";
import { withTimeLimit } from "../../host/self.ts";
import { inCheckout } from "../../workspace/open.ts";
import { defineOperation, described, flag } from "../operation.ts";
import { AUTO_SYNC_LIMIT_MS, type Occasion, OCCASIONS } from "../sync/background.ts";
import { AUTO_SYNC_OUTCOMES, type AutoSyncOutcome, runRound } from "./round.ts";
import { watch } from "./watch.ts";

async function autoSync(
  { occasion = "start", watch: stays }: { occasion?: Occasion; watch?: boolean },
  invocation: Invocation,
): Promise<{ outcome?: AutoSyncOutcome }> {
  const isArrival = occasion === "arrival";
  const round = (given: Invocation) => inCheckout(runRound)({ isArrival }, given);
  if (!stays) return { outcome: (await withTimeLimit(AUTO_SYNC_LIMIT_MS, () => round(invocation))).outcome };
  await watch(invocation, isArrival ? round : undefined);
  return {};
}

const SENTENCES: Record<AutoSyncOutcome, string> = {
  published: "The latest handover was published.",
  nothing_new: "There was no new handover to publish.",
  kept_local: "An automatic handover stays here, since the work has gone on elsewhere, or may have.",
  refused: "The latest handover could not be published. Run majordomus continuity publish to see why.",
};

export const continuityAutoSyncCommand = defineOperation({
  command: "continuity auto-sync",
  summary:
    "Fetch, publish the latest handover encrypted and sync, as hooks do in the background with majordomus.autoSync",
  details:
    "Without --watch it ends after three minutes at most. It resumes only at an arrival, which is a start with hands-off on. "
    + "A derived handover is published only when the remote shows that its line has not moved on.",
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
  output: v.object({ outcome: v.optional(v.picklist(AUTO_SYNC_OUTCOMES)) }),
  run: autoSync,
  text: ({ outcome }) => outcome ? SENTENCES[outcome] : "The watcher has ended.",
});
