// Reads this branch's handovers for `handover --list` and `handover --resolve`, with how far to trust each.
import * as v from "valibot";
import { observationsIn } from "../../core/briefing/derived-parts.ts";
import { objectiveIn, withoutEmptySections } from "../../core/briefing/derived.ts";
import { DIVERGENCES, FRESHNESS, isOvertaken } from "../../core/briefing/facts.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { quotesBeside } from "../../core/briefing/quote-blocks.ts";
import { pressingWork } from "../../core/briefing/subject.ts";
import { readSections, scanBody } from "../../core/handover/sections.ts";
import { Standing } from "../../core/standing/standing.ts";
import { ShownQuote } from "../../core/state/quote-views.ts";
import { QUOTED_TEXT } from "../../core/trust.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { isResumed, type Note, notesOnBranch } from "../../workspace/state/notes.ts";
import { resolveNotes, spokenBy } from "../../workspace/state/resolution.ts";
import { isFromThisCheckout, type Workspace } from "../../workspace/workspace.ts";
import { overviewOf } from "../offers/overview.ts";
import { syncFactsOf } from "./briefing.ts";
import { Labeller } from "./labels.ts";
import { quotesToShow } from "./quotes.ts";

export const ListedHandover = v.object({
  path: v.string(),
  tier: v.picklist(["same_episode", "same_worktree", "same_branch"]),
  divergence: v.picklist([...DIVERGENCES, "unknown"]),
  freshness: v.picklist(FRESHNESS),
  age_minutes: v.optional(v.number()),
  /** Why it is history. */
  history: v.optional(v.string()),
  /** A warning that it is dated in the future. */
  clock: v.optional(v.string()),
  /** Why none of its text is given. */
  withheld: v.optional(v.string()),
  created_at: v.optional(v.string()),
  derived: v.boolean(),
  device: v.optional(v.string()),
  trust: v.optional(v.string()),
  objective: v.string(),
});
export type ListedHandover = v.InferOutput<typeof ListedHandover>;

export const ResolvedHandover = v.object({
  caution: v.optional(v.string()),
  handover: v.nullable(
    v.object({
      ...ListedHandover.entries,
      next_action: v.optional(v.string()),
      /** Of a handover that is history, all but its Next Action. */
      body: v.optional(v.string()),
    }),
  ),
  /** What the user and the agent said, where the handover does not outrank it. */
  quotes: v.optional(v.array(ShownQuote)),
  /** The handover derived after it, and what that one observed. */
  since: v.optional(v.object({ path: v.string(), observed: v.string() })),
  /** How the work on this branch stands: that which waits, or else the handover's own if it is published. */
  standing: v.optional(Standing),
  /** The work has gone on or ended elsewhere, and the record in which it did. */
  out_of_date: v.optional(v.boolean()),
  continued_by: v.optional(v.string()),
  warnings: v.array(v.string()),
});
export type ResolvedHandover = v.InferOutput<typeof ResolvedHandover>;

function tierOf(workspace: Workspace, note: Note, episode: string | undefined): ListedHandover["tier"] {
  if (episode !== undefined && note.entry?.session === episode && !isResumed(note)) return "same_episode";
  // A checkout may have been moved since, so the ledger says more surely than a path where a note was written.
  const isFromHere = note.entry ? isFromThisCheckout(workspace, note.entry) : note.fields.worktree === workspace.top;
  return isFromHere || isResumed(note) ? "same_worktree" : "same_branch";
}

async function listed(
  workspace: Workspace,
  labeller: Labeller,
  note: Note,
  episode: string | undefined,
): Promise<ListedHandover> {
  const { body, stateAge: _, ...labels } = await labeller.label(note);
  return { ...labels, tier: tierOf(workspace, note, episode), objective: brief(readSections(body).objective, 240) };
}

export const LISTED_HANDOVERS = 20;

export async function listHandovers(
  workspace: Workspace,
  { limit = LISTED_HANDOVERS }: { limit?: number },
): Promise<{ handovers: ListedHandover[]; more: boolean; warnings: string[] }> {
  const labeller = new Labeller(workspace, await readPolicy(workspace));
  const reader = new LenientReader();
  const episode = currentEpisode(workspace)?.id;
  const handovers: ListedHandover[] = [];
  let more = false;
  for (const note of notesOnBranch(workspace, "handover", reader.damaged)) {
    more = handovers.length === limit;
    if (more) break;
    handovers.push(await listed(workspace, labeller, note, episode));
  }
  for (const warning of reader.problems) workspace.terminal.notice(`warning: ${warning}`);
  return { handovers, more, warnings: reader.problems };
}

function withoutNextAction(body: string): string {
  let openedAt: number | undefined;
  return scanBody(body).filter(({ section, level = Infinity }) => {
    if (section || level <= (openedAt ?? 0)) openedAt = section === "Next Action" ? level : undefined;
    return openedAt === undefined;
  }).map(({ text }) => text).join("\n");
}

export async function resolveHandover(workspace: Workspace, { full }: { full?: boolean }): Promise<ResolvedHandover> {
  const labeller = new Labeller(workspace, await readPolicy(workspace));
  const reader = new LenientReader();
  const episode = currentEpisode(workspace)?.id;
  const found = resolveNotes(workspace, "handover", episode, reader.damaged);
  const { branch } = workspace;
  const travel = await reader.attempt(() => syncFactsOf(workspace, found?.authored));
  const overview = travel && await reader.attempt(() => overviewOf(workspace, { trust: labeller.trust }));
  const out_of_date = travel && isOvertaken({ standing: overview, travel }) || undefined;
  const own = travel?.unpublished ? undefined : overview?.current;
  const elsewhere = {
    standing: pressingWork({ standing: overview, branch }, true) ?? (out_of_date ? overview?.current : own),
    out_of_date,
    continued_by: out_of_date && overview?.current?.continued_by,
  };
  const warnings = reader.problems;
  for (const warning of warnings) workspace.terminal.notice(`warning: ${warning}`);
  if (!found) return { handover: null, ...elsewhere, warnings };
  const { record, since } = (await labeller.evidence(found))!;
  const { history, withheld } = record;
  const quotes = out_of_date ? undefined : quotesBeside(await quotesToShow(workspace, found, labeller.trust), record);
  const body = quotes ? withoutEmptySections(record.body) : record.body;
  const whole = { next_action: readSections(body).next_action, body };
  const words = withheld || out_of_date && !full ? {} : history && !full ? { body: withoutNextAction(body) } : whole;
  return {
    caution: QUOTED_TEXT,
    handover: {
      ...await listed(workspace, labeller, spokenBy(found), episode),
      ...quotes && { objective: brief(objectiveIn(record.body), 240) },
      ...words,
    },
    quotes,
    since: since && !since.history ? { path: since.path, observed: observationsIn(since.body) } : undefined,
    ...elsewhere,
    warnings,
  };
}
