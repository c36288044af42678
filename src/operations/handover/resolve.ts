import * as v from "valibot";
import { brief, describeHistory, describeLabels, describeOrigin, quotation } from "../../core/briefing/phrases.ts";
import { ResolvedHandover } from "../../core/results/notes.ts";
import { lines, short } from "../../core/text.ts";
import { resolveHandover } from "../../workflows/briefing/show-handovers.ts";
import { defineOperation, flag } from "../operation.ts";

export default defineOperation({
  command: "handover --resolve",
  summary: "Show the handover that speaks for this branch, with how far to trust it",
  details: "A stale one is shown as history, without its Next Action. With none, it says so and exits 0.",
  example: "majordomus handover --resolve --path",
  kind: "query",
  input: v.strictObject({
    path: flag("Print only its path, or nothing when there is none"),
    full: flag("Print all of it, even if it is history or has been continued elsewhere"),
  }),
  output: ResolvedHandover,
  run: (input, env) => resolveHandover(env, input),
  text({ handover, since, continued_by }, paint, input) {
    if (input.path) return handover?.path ?? "";
    const movedOn = continued_by
      && `Record ${short(continued_by)} continues this work, so ${
        input.full ? "this is out of date" : "the Next Action is withheld"
      }. Run majordomus arrive.`;
    if (!handover) return lines("There is no handover for this branch.", movedOn);
    return lines(
      paint("bold", brief(handover.path, 400)),
      `${handover.tier}, ${describeLabels(handover)}; ${describeOrigin(handover)}`,
      movedOn && paint("yellow", movedOn),
      handover.history
        && paint("yellow", input.full ? `It is history: ${handover.history}.` : describeHistory(handover.history)),
      handover.clock && paint("yellow", handover.clock),
      "",
      handover.withheld
        ? paint("red", `Its text is withheld: ${handover.withheld}.`)
        : quotation(handover.body ?? `# Objective\n${handover.objective}`),
      since && ["", `Since then, from ${brief(since.path, 400)}:`, ...quotation(since.observed)],
    );
  },
});
