// Reads a derived note back into its parts, so that a briefing can show each fact once. Published notes never change,
// so this reads the wording of every release.
import { readSections } from "../handover/sections.ts";

export interface DerivedParts {
  /** Newest first, each as its short id and subject. */
  commits: string[];
  /** The files that those commits touched. */
  committed: string[];
  /** The finished steps of the agent's to-do list. */
  finished: string[];
  task?: { title: string; outcome: string };
  checkpoint?: string;
  /** The Current State that a person wrote, and when. */
  state?: { text: string; created_at?: string };
}

const ITEMS = String.raw`(?:- .*\n)*(?:and \d+ more\n)?`;

/** Whatever follows the lines that we wrote is somebody's own text. */
const DERIVED = new RegExp([
  String.raw`^On (?:branch .*|detached HEAD) (?:at [0-9a-f]+|with no commit), `,
  String.raw`working tree (?:clean|dirty \(\d+ changed files?\))\.\n`,
  String.raw`(?:Uncommitted: .*\n)?`,
  String.raw`(?:\d+ commits? since [a-z ]+(?:\.|, in (?<committed>.*))\n(?<commits>${ITEMS}))?`,
  String.raw`(?:(?:Finished steps|The last \d+ of \d+ finished steps):\n(?<finished>${ITEMS}))?\n?`,
  String.raw`(?:Task \((?<outcome>[^)\n]*)\): (?<title>.*)\n)?`,
  String.raw`(?:Open questions:\n${ITEMS})?(?:Decisions:\n${ITEMS})?`,
  String.raw`(?:Checkpoint of .*:\n(?<checkpoint>(?:(?: {4}.*|>.*|and \d+ more)?\n)*))?\n?`,
  String.raw`(?:As the handover of (?<stateAt>.*) had it:\n)?`,
].join(""));

const itemsIn = (text = ""): string[] => text.split("\n").flatMap((line) => /^- (.*)/.exec(line)?.[1] ?? []);

/** Some stored handovers have the earlier state as a quotation. */
const unquoted = (text: string): string => /^(?!>|and \d+ more$)/m.test(text) ? text : text.replace(/^> ?/gm, "");

/** `text` is a checkpoint, or a handover's Current State. Undefined when it was not derived. */
function partsOf(text: string): DerivedParts | undefined {
  const found = DERIVED.exec(`${text}\n`);
  if (!found) return undefined;
  const { commits, committed, finished, title, outcome, checkpoint, stateAt } = found.groups!;
  const rest = text.slice(found[0].length).trimEnd();
  const words = stateAt === undefined ? rest : unquoted(rest);
  const nested = stateAt === undefined ? undefined : partsOf(words);
  return {
    commits: itemsIn(commits),
    committed: committed?.split(", ").filter((path) => !/^and \d+ more$/.test(path)) ?? [],
    finished: itemsIn(finished),
    task: title === undefined ? undefined : { title, outcome },
    checkpoint: checkpoint?.replace(/^( {4}|> ?)/gm, "").trim(),
    state: nested ? nested.state : words ? { text: words, created_at: stateAt } : undefined,
  };
}

const stateOrAll = (body: string): string => readSections(body).current_state || body.trim();

/** Undefined for a note that someone wrote. A record has no field that says which kind its handover is. */
export const derivedParts = (body: string): DerivedParts | undefined => partsOf(stateOrAll(body));

/** The opening paragraph of either kind of derived note: what git and the to-do list showed. */
export const observationsIn = (body: string): string => stateOrAll(body).split("\n\n")[0];
