// The four quotations that say what a branch's work is: how long each may be, and how a new one takes its place.
import type { Quote } from "../codec/private-members.ts";
import { byteLength, clipBytes } from "../text.ts";
import { substanceOf } from "./requests.ts";

export const QUOTE_KINDS = ["first_request", "request", "plan", "reply"] as const;
export type QuoteKind = typeof QUOTE_KINDS[number];

type QuoteSet<Q> = Partial<Record<QuoteKind, Q>>;

/** What one hook was given. */
export interface Said {
  kind: "request" | "plan" | "reply";
  text: string;
}

const MOST_BYTES: Record<Said["kind"], number> = { request: 1000, plan: 1600, reply: 1400 };

export const entriesOfQuotes = <Q>(quotes: QuoteSet<Q>): [QuoteKind, Q][] =>
  QUOTE_KINDS.flatMap((kind) => quotes[kind] ? [[kind, quotes[kind]]] : []);

/** A quotation for which `change` gives undefined is left out. */
export function mapQuotes<Q, R>(
  quotes: QuoteSet<Q>,
  change: (quote: Q, kind: QuoteKind) => R | undefined,
): QuoteSet<R> {
  const changed = entriesOfQuotes(quotes).map(([kind, quote]) => [kind, change(quote, kind)]);
  return Object.fromEntries(changed.filter(([, quote]) => quote !== undefined));
}

const GAP = " […] ";
const backwards = (text: string): string => [...text].reverse().join("");

/** The start of a text, cut between words, because screening would not know half of a secret. */
function startOf(text: string, mostBytes: number): string {
  const start = clipBytes(text, mostBytes);
  let end = start.length;
  while (end > 0 && /[!-~]/.test(start[end - 1])) end--;
  return start.slice(0, end).trimEnd();
}

/** Leaves out the middle. A request often ends with the question, after a log, and a reply with what is left to do. */
export function withoutMiddle(text: string, mostBytes: number): string {
  if (byteLength(text) <= mostBytes) return text;
  const half = Math.floor((mostBytes - byteLength(GAP)) / 2);
  return (startOf(text, half) + GAP + backwards(startOf(backwards(text.slice(-half - 1)), half))).trim();
}

export const cutToSize = ({ kind, text }: Said): string => withoutMiddle(text, MOST_BYTES[kind]);

/** One that was left out for a secret is taken to have said what to do. */
export const saysWhatToDo = ({ text }: Quote): boolean => text === undefined || substanceOf(text) === "whole";

export function withQuote<Q extends Quote>(quotes: QuoteSet<Q>, kind: Said["kind"], quote: Q): QuoteSet<Q> {
  const isFirst = kind === "request" && !quotes.first_request && saysWhatToDo(quote);
  return isFirst ? { ...quotes, first_request: quote, request: undefined } : { ...quotes, [kind]: quote };
}

/** Whether a record that holds `sent` says all that `now` does. One that had no room for a text still has its time. */
export function areSameQuotes(now: QuoteSet<Quote> = {}, sent: QuoteSet<Quote> = {}): boolean {
  return QUOTE_KINDS.every((kind) =>
    now[kind]?.at === sent[kind]?.at && (sent[kind]?.no_room || now[kind]?.text === sent[kind]?.text)
  );
}

/** The same with one text fewer, the least needed first. Undefined once there is none to give up. */
export function withLessText(quotes: QuoteSet<Quote>): QuoteSet<Quote> | undefined {
  const kind = (["plan", "request", "reply", "first_request"] as const).find((kind) => quotes[kind]?.text);
  return kind && { ...quotes, [kind]: { at: quotes[kind]!.at, no_room: true } };
}
