// What git and the agent's to-do list show of the work. Several derived notes may report the same commit, file or step,
// and each is named once.
import { count, firstOf } from "../text.ts";
import type { Block } from "./budget.ts";
import { type DerivedParts, derivedParts } from "./derived-parts.ts";
import type { BriefingFacts, Quotable } from "./facts.ts";
import { brief, passage } from "./phrases.ts";

/** Newest first. A checkpoint from before the handover adds nothing to it. */
function reports({ handover, checkpoint }: BriefingFacts): DerivedParts[] {
  const time = (note?: Quotable): string => note?.created_at ?? "";
  const ownWords = handover?.record.device === undefined ? time(handover?.record) : "";
  const checkpoints = [checkpoint?.since ?? checkpoint?.record].filter((note) => time(note) >= ownWords);
  const later = [handover?.since, ...checkpoints].sort((a, b) => time(b).localeCompare(time(a)));
  return [...later, handover?.record].flatMap((note) => note?.derived && derivedParts(note.body) || []);
}

const idOf = (commit: string): string => commit.split(" ")[0];
const unique = (texts: string[]): string[] => [...new Set(texts)];

function commitsSince({ commitsSince: commits }: BriefingFacts, full: boolean): string[] {
  const made = count(commits.length, "commit has", "commits have");
  const title = `${made} been made since the handover, so part of it may be done:`;
  return passage(title, firstOf(commits.map((commit) => brief(commit, 120)), full ? 20 : 5).join("\n"));
}

export function progressBlocks(facts: BriefingFacts, full: boolean): Block[] {
  const all = reports(facts);
  const since = new Set(facts.commitsSince.map(idOf));
  const reported = unique(all.flatMap(({ commits }) => commits)).filter((commit) => !since.has(idOf(commit)));
  const named = new Set([...facts.changed, ...facts.edits?.files ?? []]);
  const committed = unique(all.flatMap(({ committed }) => committed)).filter((path) => !named.has(path));
  const finished = unique(all.toReversed().flatMap(({ finished }) => finished)).map((step) => `- ${step}`);
  return [
    { name: "later commits", lines: commitsSince(facts, full), keep: 3 },
    { name: "the work's commits", lines: passage("Recent commits of this work:", reported.join("\n")), keep: 3 },
    { name: "committed files", lines: passage("Files that the commits changed:", committed.join(", ")) },
    { name: "finished steps", lines: passage("Finished steps of the to-do list:", finished.join("\n")), keep: 3 },
  ];
}
