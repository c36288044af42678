// Which quotations go beside a handover, and their place in a briefing. What somebody wrote outranks them.
import type { RecordContent } from "../codec/content.ts";
import { readSections } from "../handover/sections.ts";
import { quotedNext, quotedObjective, type ShownQuote } from "../state/quote-views.ts";
import { oneLine } from "../text.ts";
import type { Block } from "./budget.ts";
import { isFromSteps, nextActionIn, objectiveIn } from "./derived.ts";
import type { Quotable } from "./facts.ts";
import { quoteRows } from "./quotes.ts";

export interface ChosenQuotes {
  /** The request that stands for an Objective, when none was written. */
  purpose?: ShownQuote;
  /** The others, oldest first. */
  rest: ShownQuote[];
  /** No Next Action is shown, so they say where the work stands. */
  standIn: boolean;
}

export const NO_QUOTES: ChosenQuotes = { rest: [], standIn: false };

/** `all` are the branch's quotations, and `handover` the one whose words are shown. */
export function chooseQuotes(all: ShownQuote[], handover: Quotable | undefined): ChosenQuotes {
  const { body = "", history, created_at = "" } = handover ?? {};
  const next = nextActionIn(body);
  const purpose = objectiveIn(body) ? undefined : all.find(({ kind, text }) => kind === "first_request" && text);
  const isOutranked = history !== undefined || next !== "" && !isFromSteps(next);
  const rest = all.filter((quote) =>
    quote !== purpose && !(isOutranked && Date.parse(quote.at) < Date.parse(created_at))
  );
  return { purpose, rest, standIn: (!next || history !== undefined) && (rest.length > 0 || purpose !== undefined) };
}

/** The same as one list, for a result. */
export function quotesBeside(all: ShownQuote[], handover: Quotable | undefined): ShownQuote[] | undefined {
  const { purpose, rest } = chooseQuotes(all, handover?.withheld ? undefined : handover);
  const chosen = purpose ? [purpose, ...rest] : rest;
  return chosen.length > 0 ? chosen : undefined;
}

/** A record's three sections, with a quotation in the place of one that nobody wrote. */
export function sectionsOrQuotes(
  { handover: { body }, quotes }: RecordContent,
): Partial<ReturnType<typeof readSections>> {
  return {
    ...readSections(body),
    ...quotes && {
      objective: objectiveIn(body) || quotedObjective(quotes),
      next_action: nextActionIn(body) || quotedNext(quotes),
    },
  };
}

const MOST_LINES = 6;

/** A briefing has more bytes than lines to spare, so a quotation of many lines is run together. */
export function quoteLines(quote: ShownQuote, full: boolean): string[] {
  const rows = quote.text?.split("\n").filter((line) => line.trim()) ?? [];
  const text = rows.length > MOST_LINES ? oneLine(quote.text!) : rows.join("\n");
  return quoteRows(full ? quote : { ...quote, text });
}

const NAMES = {
  first_request: "the first request",
  request: "the latest request",
  plan: "the plan",
  reply: "the last reply",
};

export function quoteBlocks({ rest, standIn }: ChosenQuotes, full: boolean): Block[] {
  return rest.map((quote) => ({
    name: NAMES[quote.kind],
    lines: quoteLines(quote, full),
    ...standIn && quote.kind !== "plan" ? { vital: true } : { keep: MOST_LINES + 1 },
  }));
}
