// The entry banner. A shell runs it on entering a folder, so it reads one file and starts no git.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { describeOffer, firstOf } from "../../core/briefing/phrases.ts";
import { count, lines } from "../../core/text.ts";
import { ifPresent } from "../../host/files.ts";
import { type Offer, readContinuity } from "../../host/state/continuity.ts";
import { StateDirectory } from "../../host/state/directory.ts";
import { defineOperation, described } from "../operation.ts";
import { waitingOffer } from "./offers.ts";
import { SHELLS, SNIPPETS } from "./snippets.ts";

function topOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : topOf(dirname(folder));
}

function offersAt(directory: string): Offer[] {
  const folder = ifPresent(() => realpathSync(directory));
  const top = folder && topOf(folder);
  if (!top) return [];
  // Only git knows what is tracked. A file that came with the clone gives itself away by naming another checkout.
  const { worktree, offers } = readContinuity(new StateDirectory(top, []));
  return worktree === top ? offers : [];
}

const maybe = v.optional(v.string());
const CHECK = "session.continuity";

export default defineOperation({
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
      branch: maybe,
      task: maybe,
      age_minutes: v.optional(v.number()),
    })),
    snippet: maybe,
  }),
  run({ shell }, env) {
    const offers = shell ? [] : offersAt(env.directory).map((offer) => waitingOffer(offer, env.now()));
    return Promise.resolve({ check: CHECK, offers, snippet: shell && SNIPPETS[shell] } as const);
  },
  text({ offers, snippet }, paint) {
    if (offers.length === 0) return snippet ?? "";
    return lines(
      `${paint("bold", CHECK)}: ${count(offers.length, "handover")} waiting. Run majordomus arrive.`,
      firstOf(offers.map(describeOffer), 5).map((offer) => `  ${offer}`),
    );
  },
});
