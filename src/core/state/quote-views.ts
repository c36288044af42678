// Quotations as results and lists give them.
import * as v from "valibot";
import type { Quotes } from "../codec/private-members.ts";
import { minutesSince } from "../time.ts";
import { entriesOfQuotes, QUOTE_KINDS, withoutMiddle } from "./quotes.ts";

export const ShownQuote = v.object({
  kind: v.picklist(QUOTE_KINDS),
  /** Absent when it was left out, and then `left_out` says why. */
  text: v.optional(v.string()),
  left_out: v.optional(v.picklist(["secret", "no_room"])),
  at: v.string(),
  age_minutes: v.optional(v.number()),
});
export type ShownQuote = v.InferOutput<typeof ShownQuote>;

/** Oldest first, so that a reply does not pass for the answer to a later request. */
export function shownQuotes(
  quotes: Quotes = {},
  now: Date,
): ShownQuote[] {
  return entriesOfQuotes(quotes).map(([kind, { text, at, no_room }]): ShownQuote => ({
    kind,
    text,
    left_out: text !== undefined ? undefined : no_room ? "no_room" : "secret",
    at,
    age_minutes: minutesSince(at, now),
  })).sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || 0);
}

const LISTED_BYTES = 400;

/** For a list, where the label has to be part of the text. */
export const quotedObjective = ({ first_request }: Quotes = {}): string | undefined =>
  first_request?.text && `Quoted request: ${withoutMiddle(first_request.text, LISTED_BYTES)}`;

/** The same for the next step: the last reply, or a request that has had none yet. */
export function quotedNext({ request, reply }: Quotes = {}): string | undefined {
  const isAnswered = reply && (!request || reply.at >= request.at);
  const [label, text] = isAnswered ? ["Quoted last reply", reply.text] : ["Quoted latest request", request?.text];
  return text && `${label}: ${withoutMiddle(text, LISTED_BYTES)}`;
}
