// How quotations are shown, on every surface: each under a label that says whose words it is, and how old.
import type { ShownQuote } from "../state/quote-views.ts";
import type { QuoteKind } from "../state/quotes.ts";
import { describeAge } from "../time.ts";
import { quotation } from "./phrases.ts";

const TITLES: Record<QuoteKind, string> = {
  first_request: "The user's request that began this work",
  request: "The user's latest request",
  plan: "The plan that the user approved",
  reply: "The agent's last reply",
};

const WHY = { secret: "it held a secret", no_room: "the record had no room for it" };

export function labelOfQuote({ kind, left_out, age_minutes }: ShownQuote): string {
  const age = describeAge(age_minutes);
  return left_out
    ? `${TITLES[kind]} (${age}) is left out, because ${WHY[left_out]}.`
    : `${TITLES[kind]} (quoted, ${age}):`;
}

export const quoteRows = (quote: ShownQuote): string[] => [
  labelOfQuote(quote),
  ...quote.text ? quotation(quote.text) : [],
];
