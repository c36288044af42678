// The entry banner. A shell runs it on entering a folder, so it reads one file and starts no git.
import * as v from "valibot";
import type { WaitingOffer } from "../../core/briefing/facts.ts";
import { describeOffer } from "../../core/briefing/phrases.ts";
import { count, firstOf, lines } from "../../core/text.ts";
import { exists, realPath } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { readContinuity, waitingOffer } from "../../workspace/state/continuity.ts";
import { unguardedHomesAt } from "../../workspace/state/home.ts";
import { defineOperation, described } from "../operation.ts";
import { SHELLS, SNIPPETS } from "./shell-snippets.ts";

function offersForBanner({ directory, now }: Invocation): { offers: WaitingOffer[]; total: number } {
  for (const home of exists(directory) ? unguardedHomesAt(realPath(directory)) : []) {
    const { worktree, offers, more_offers = 0 } = readContinuity(home);
    // Only git knows what is tracked. A file that came with the clone gives itself away by naming another folder.
    if (worktree !== home.top) continue;
    return { offers: offers.map((offer) => waitingOffer(offer, now())), total: offers.length + more_offers };
  }
  return { offers: [], total: 0 };
}

const CHECK = "session.continuity";

export const preflightCommand = defineOperation({
  command: "preflight",
  summary: "Show the handovers that wait for this checkout, as of the last sync",
  details: "It prints nothing when none waits. It runs no git and uses no network.",
  example: `eval "$(majordomus preflight --shell bash)"`,
  kind: "query",
  commandLineOnly: ["shell"],
  input: v.strictObject({
    shell: v.optional(described(v.picklist(SHELLS), "Print a snippet that shows this on entering a checkout", "SHELL")),
  }),
  output: v.object({
    check: v.literal(CHECK),
    offers: v.array(v.object({
      record: v.string(),
      device: v.string(),
      branch: v.optional(v.string()),
      task: v.optional(v.string()),
      age_minutes: v.optional(v.number()),
    })),
    /** How many wait. `offers` lists the likeliest 200. */
    total: v.number(),
    snippet: v.optional(v.string()),
  }),
  run({ shell }, invocation) {
    const waiting = shell ? { offers: [], total: 0 } : offersForBanner(invocation);
    return Promise.resolve({ check: CHECK, ...waiting, snippet: shell && SNIPPETS[shell] } as const);
  },
  text({ offers, total, snippet }, paint) {
    if (offers.length === 0) return snippet ?? "";
    return lines(
      `${paint("bold", CHECK)}: ${count(total, "handover")} waiting. Run majordomus arrive.`,
      firstOf(offers.map(describeOffer), 5, total).map((offer) => `  ${offer}`),
    );
  },
});
