// A handover as the commands that show one give it.
import * as v from "valibot";
import { DIVERGENCES } from "../../core/briefing/facts.ts";
import { FRESHNESS } from "../../core/briefing/freshness.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { readSections } from "../../core/local/sections.ts";
import type { Checkout } from "../../host/checkout.ts";
import { isCarried, type Note } from "../../host/state/notes.ts";
import type { Labeller } from "./evidence.ts";

const maybe = v.optional(v.string());

export const ListedHandover = v.object({
  path: v.string(),
  tier: v.picklist(["same_episode", "same_worktree", "same_branch"]),
  divergence: v.picklist([...DIVERGENCES, "unknown"]),
  freshness: v.picklist(FRESHNESS),
  age_minutes: v.optional(v.number()),
  /** Why it is history. */
  history: maybe,
  created_at: maybe,
  derived: v.boolean(),
  device: maybe,
  trust: maybe,
  objective: v.string(),
});
export type ListedHandover = v.InferOutput<typeof ListedHandover>;

function tierOf(checkout: Checkout, note: Note, episode: string | undefined): ListedHandover["tier"] {
  if (episode !== undefined && note.entry?.session === episode && !isCarried(note)) return "same_episode";
  // The ledger moves with the checkout, so a note that it lists is this worktree's under any path.
  return note.entry || note.fields.worktree === checkout.top || isCarried(note) ? "same_worktree" : "same_branch";
}

export async function listed(
  checkout: Checkout,
  labeller: Labeller,
  note: Note,
  episode: string | undefined,
): Promise<ListedHandover> {
  const { body, ...labels } = await labeller.label(note);
  return { ...labels, tier: tierOf(checkout, note, episode), objective: brief(readSections(body).objective, 240) };
}
