import * as v from "valibot";
import { brief, describeLabels, describeOrigin } from "../../core/briefing/phrases.ts";
import { ListedHandover } from "../../core/results/notes.ts";
import { lines } from "../../core/text.ts";
import { LISTED_HANDOVERS, listHandovers } from "../../workflows/briefing/show-handovers.ts";
import { amount, defineOperation, flag } from "../operation.ts";

export default defineOperation({
  command: "handover --list",
  summary: "List this branch's handovers, latest first, with their labels",
  example: "majordomus handover --list --limit 5",
  kind: "query",
  input: v.strictObject({
    path: flag("Print only their paths"),
    limit: amount(`List at most this many (${LISTED_HANDOVERS} by default)`),
  }),
  output: v.object({ handovers: v.array(ListedHandover), more: v.boolean(), warnings: v.array(v.string()) }),
  run: (input, env) => listHandovers(env, input),
  text({ handovers, more }, paint, input) {
    if (input.path) return lines(handovers.map(({ path }) => brief(path, 400)));
    if (handovers.length === 0) return "There is no handover for this branch.";
    const rows = handovers.flatMap((handover) => [
      paint("bold", brief(handover.path, 400)),
      `  ${handover.tier}, ${describeLabels(handover)}; ${describeOrigin(handover)}`,
      handover.withheld ? `  Its text is withheld: ${handover.withheld}.` : `  > ${brief(handover.objective, 100)}`,
    ]);
    return lines(rows, more && "There are older ones. A larger --limit lists them.");
  },
});
