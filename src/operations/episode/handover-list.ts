import * as v from "valibot";
import { brief, describeLabels, describeOrigin } from "../../core/briefing/phrases.ts";
import { lines } from "../../core/text.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { notesOnBranch } from "../../host/state/notes.ts";
import { amount, defineOperation, flag } from "../operation.ts";
import { Labeller } from "./evidence.ts";
import { listed, ListedHandover } from "./listed.ts";
import { Reading } from "./reading.ts";

const LISTED = 20;

export default defineOperation({
  command: "handover --list",
  summary: "List this branch's handovers, latest first, with their labels",
  example: "majordomus handover --list --limit 5",
  kind: "query",
  input: v.strictObject({
    path: flag("Print only their paths"),
    limit: amount(`List at most this many (${LISTED} by default)`),
  }),
  output: v.object({ handovers: v.array(ListedHandover), more: v.boolean(), warnings: v.array(v.string()) }),
  async run({ limit = LISTED }, env) {
    const checkout = await env.checkout();
    const labeller = new Labeller(checkout, env.now(), await readPolicy(checkout));
    const reading = new Reading();
    const episode = currentEpisode(checkout.state, env.variables)?.id;
    const handovers: ListedHandover[] = [];
    let more = false;
    for (const note of notesOnBranch(checkout, "handover", reading.damaged)) {
      more = handovers.length === limit;
      if (more) break;
      handovers.push(await listed(checkout, labeller, note, episode));
    }
    for (const warning of reading.problems) env.terminal.notice(`warning: ${warning}`);
    return { handovers, more, warnings: reading.problems };
  },
  text({ handovers, more }, paint, input) {
    if (input.path) return lines(handovers.map(({ path }) => brief(path, 400)));
    if (handovers.length === 0) return "There is no handover for this branch.";
    const rows = handovers.flatMap((handover) => [
      paint("bold", brief(handover.path, 400)),
      `  ${handover.tier}, ${describeLabels(handover)}; ${describeOrigin(handover)}`,
      `  > ${brief(handover.objective, 100)}`,
    ]);
    return lines(rows, more && "There are older ones. A larger --limit lists them.");
  },
});
