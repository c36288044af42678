// The commands that print the briefing and its handovers.
import * as v from "valibot";
import { brief, describeHistory, introduce, quotation } from "../../core/briefing/phrases.ts";
import { quoteRows } from "../../core/briefing/quotes.ts";
import { choiceRows } from "../../core/standing/rows.ts";
import { lines } from "../../core/text.ts";
import { inCheckout } from "../../workspace/open.ts";
import { amount, defineOperation, flag } from "../operation.ts";
import { fullContext } from "./briefing.ts";
import {
  LISTED_HANDOVERS,
  ListedHandover,
  listHandovers,
  ResolvedHandover,
  resolveHandover,
} from "./show-handovers.ts";

export const contextCommand = defineOperation({
  command: "context",
  summary: "Print the working context: handover, questions, waiting work, checkpoint, task and decisions",
  details: "It is the briefing in full. What does not fit the budget goes from the bottom, and is named.",
  example: "majordomus context --budget-lines 120",
  kind: "query",
  input: v.strictObject({ budget_lines: amount("Print at most this many lines (300 by default)") }),
  output: v.object({ text: v.string(), omitted: v.array(v.string()) }),
  run: inCheckout(fullContext),
  text: ({ text }) => text,
});

export const handoverResolveCommand = defineOperation({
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
  run: inCheckout(resolveHandover),
  text({ handover, quotes = [], since, standing, out_of_date }, paint, input) {
    if (input.path) return handover?.path ?? "";
    const stands = standing && [
      ...standing.state === "here" && standing.choices.length === 0 ? [] : [standing.headline],
      ...standing.about_code ? [standing.about_code] : [],
      ...choiceRows(standing.choices),
    ];
    if (!handover) return lines("There is no handover for this branch.", stands);
    return lines(
      paint("bold", `${introduce("Handover", handover)}.`),
      out_of_date && paint("yellow", `It is out of date${input.full ? "" : ", so its Next Action is withheld"}.`),
      stands,
      handover.history
        && paint(
          "yellow",
          input.full ? `It is history: ${handover.history}.` : lines(describeHistory(handover.history, "majordomus")),
        ),
      handover.clock && paint("yellow", handover.clock),
      "",
      handover.withheld
        ? paint("red", `Its text is withheld: ${handover.withheld}.`)
        : quotation(handover.body ?? `# Objective\n${handover.objective}`),
      quotes.flatMap((quote) => ["", ...quoteRows(quote)]),
      since && ["", "Since then:", ...quotation(since.observed)],
    );
  },
});

export const handoverListCommand = defineOperation({
  command: "handover --list",
  summary: "List this branch's handovers, latest first, with their labels",
  example: "majordomus handover --list --limit 5",
  kind: "query",
  input: v.strictObject({
    path: flag("Print only their paths"),
    limit: amount(`List at most this many (${LISTED_HANDOVERS} by default)`),
  }),
  output: v.object({ handovers: v.array(ListedHandover), more: v.boolean(), warnings: v.array(v.string()) }),
  run: inCheckout(listHandovers),
  text({ handovers, more }, paint, input) {
    if (input.path) return lines(handovers.map(({ path }) => brief(path, 400)));
    if (handovers.length === 0) return "There is no handover for this branch.";
    const rows = handovers.flatMap((handover) => [
      paint("bold", brief(handover.path, 400)),
      `  ${introduce("Handover", handover)}.`,
      handover.withheld ? `  Its text is withheld: ${handover.withheld}.` : `  > ${brief(handover.objective, 100)}`,
    ]);
    return lines(rows, more && "There are older ones. A larger --limit lists them.");
  },
});
