// A file for each branch with its quotations: a few things that the user and the agent said, as hooks were given them.
// They are in no note and no ledger line, because those are repeated to readers whom quotations must never reach.
import * as v from "valibot";
import { Quote, quotesOf } from "../../core/codec/private-members.ts";
import { precedes, type Rename } from "../../core/state/branch-renames.ts";
import { markOf } from "../../core/state/progress.ts";
import { entriesOfQuotes } from "../../core/state/quotes.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { branchKey } from "./notes.ts";

export const QUOTES = "quotes";
const MOST_BRANCHES = 200;

const KeptQuote = v.object({
  ...Quote.entries,
  /** The record that it came with, if it came by a resume. */
  from: v.optional(v.object({ record: v.string(), node: v.string(), device: v.string(), own: v.boolean() })),
  /** The branch that it was made on, if it has moved to a new one since. */
  made_on: v.optional(v.string()),
});
export type KeptQuote = v.InferOutput<typeof KeptQuote>;

export const KeptQuotes = quotesOf(KeptQuote);
export type KeptQuotes = v.InferOutput<typeof KeptQuotes>;

const BranchQuotes = v.object({
  quotes: KeptQuotes,
  /** They are as a resume or the end of the work left them, so there is nothing new in them to send. */
  is_settled: v.optional(v.boolean()),
  /** The last handover of the work, if the work has ended since a hook last began any. */
  ended_with: v.optional(v.string()),
});
export type BranchQuotes = v.InferOutput<typeof BranchQuotes>;

const QuotesFile = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ ...BranchQuotes.entries, branch: v.string(), at: v.string() }),
);

/** The checksum tells apart branches whose names are spelled alike in a file's name. */
const fileOf = (branch: string): string => `${QUOTES}/${branchKey(branch)}--${markOf([branch])}.json`;

function readFile(state: StateDirectory, branch: string): v.InferOutput<typeof QuotesFile> | undefined {
  const parsed = v.safeParse(QuotesFile, state.read(fileOf(branch)));
  return parsed.success && parsed.output.branch === branch ? parsed.output : undefined;
}

/** A damaged file reads as empty, and the next quotation replaces it. */
export function readQuotes(state: StateDirectory, branch: string): BranchQuotes {
  const { quotes = {}, is_settled, ended_with } = readFile(state, branch) ?? {};
  return { quotes, is_settled, ended_with };
}

/** Whether something was said in this clone, on the branch, later than `time`. */
export const isQuotedSince = (state: StateDirectory, branch: string, time = ""): boolean =>
  entriesOfQuotes(readQuotes(state, branch).quotes).some(([, { from, at }]) => !from && at > time);

/** The branches that have quotations, or have had them. */
export const quotedBranches = (state: StateDirectory): string[] =>
  state.list(QUOTES).flatMap((name) => {
    const parsed = v.safeParse(QuotesFile, state.read(`${QUOTES}/${name}`));
    return parsed.success ? parsed.output.branch : [];
  });

/** When the branch's file was last written, by the same clock as a note's file. */
export const quotesWrittenAt = (state: StateDirectory, branch: string): number => state.modifiedAt(fileOf(branch)) ?? 0;

function removeOldest(state: StateDirectory): void {
  const files = state.list(QUOTES).map((name) => `${QUOTES}/${name}`);
  if (files.length <= MOST_BRANCHES) return;
  const newestFirst = files.sort((a, b) => (state.modifiedAt(b) ?? 0) - (state.modifiedAt(a) ?? 0));
  for (const file of newestFirst.slice(MOST_BRANCHES)) state.remove(file);
}

/** The caller holds the `work` lock. */
export function writeQuotes(state: StateDirectory, branch: string, kept: BranchQuotes, at: string): void {
  const isNew = !state.has(fileOf(branch));
  state.replace(fileOf(branch), `${JSON.stringify({ branch, at, ...kept })}\n`);
  if (isNew) removeOldest(state);
}

export function renameQuotes(state: StateDirectory, rename: Rename): void {
  const [old, present] = [readFile(state, rename.from), readFile(state, rename.to)];
  if (!old || !precedes(old.at, rename) || present && !precedes(present.at, rename)) return;
  const text = `${JSON.stringify({ ...old, branch: rename.to })}\n`;
  state.replace(fileOf(rename.to), text, quotesWrittenAt(state, rename.from));
  state.remove(fileOf(rename.from));
}
