// The project's memory: each decision, handover and question once, however many records repeat it.
import { brief } from "./briefing/phrases.ts";
import type { RecordContent, SentQuestion } from "./codec/content.ts";
import { isSettling } from "./codec/decode.ts";
import { readSections } from "./handover/sections.ts";
import type { Decision } from "./record/format.ts";
import { passageFinder, search, type Searchable } from "./search.ts";
import { decisionViews } from "./state/decision-views.ts";
import { decisionLine, headingOf, withoutBookkeeping } from "./state/decisions.ts";
import { oneLine } from "./text.ts";
import type { Trust } from "./trust.ts";

export const KINDS = ["decision", "handover", "question"] as const;
export type Kind = typeof KINDS[number];

/** Where something was first written. With no `record`, it has not been published and is in this clone only. */
export interface Provenance {
  record?: string;
  /** A decision's or a question's place among those of its record, from 1. */
  entry?: number;
  device?: string;
  node?: string;
  branch?: string;
  at?: string;
  trust?: Trust;
  /** What it can be found by, besides its text. */
  names: string[];
}

interface Recalled<T> {
  value: T;
  from: Provenance;
}

/** The decision that supersedes another, and where to read it. */
export interface Replacement extends Pick<Provenance, "record" | "entry"> {
  title: string;
}

/** Two machines may give the same heading different reasons, and those are two decisions. */
const keyOf = (decision: Decision): string =>
  `${headingOf(decision.title)}\n${decisionLine(decision, "Why")?.slice(0, 200)}`;

/** All that is remembered of a record. */
export interface Words extends Pick<RecordContent, "decisions" | "questions"> {
  handover: Pick<RecordContent["handover"], "body" | "milestone">;
}

export class Memory {
  readonly decisions = new Map<string, Recalled<Decision>>();
  /** The text is absent for a record that was not read. */
  readonly handovers = new Map<string, Recalled<string | undefined>>();
  readonly questions = new Map<string, Recalled<SentQuestion>>();

  /** Add the oldest first. */
  addDecision(value: Decision, from: Provenance): void {
    if (isSettling(value)) return;
    const key = keyOf(value);
    if (!this.decisions.has(key)) this.decisions.set(key, { value, from });
  }

  /** An answer is added to a question that is known, which keeps the place where it was asked. */
  addQuestion(value: SentQuestion, from: Provenance): void {
    const known = this.questions.get(value.text);
    const isAnswer = value.resolved && from.trust !== "untrusted";
    if (!known || isAnswer) {
      this.questions.set(value.text, { value, from: known?.from ?? from });
    }
  }

  /** Each record's handover is kept, so that it can be found by that record's id or device. */
  addRecord(record: Words, from: Provenance & { record: string }): void {
    this.handovers.set(from.record, { value: record.handover.body, from });
    record.decisions.forEach((decision, at) => this.addDecision(decision, { ...from, entry: at + 1 }));
    record.questions.forEach((question, at) => this.addQuestion(question, { ...from, entry: at + 1 }));
  }

  /** Gives a way to look up what supersedes a decision. An untrusted signer supersedes nothing. */
  replacements(): (decision: Decision) => Replacement | undefined {
    const counted = [...this.decisions].filter(([, { from }]) => from.trust !== "untrusted");
    const views = decisionViews(counted.map(([, { value }]) => value));
    const byKey = new Map<string, Replacement>();
    views.forEach(({ superseded_by: number }, at) => {
      if (number === undefined) return;
      const { record, entry } = counted[number - 1][1].from;
      byKey.set(counted[at][0], { title: brief(views[number - 1].title, SHOWN_CHARACTERS), record, entry });
    });
    return (decision) => byKey.get(keyOf(decision));
  }
}

const SHOWN_CHARACTERS = 240;

/** What a decision's author wrote under its heading. */
export function wordsOfDecision(decision: Decision): string {
  return isSettling(decision) ? decisionLine(decision, "Why") ?? "" : withoutBookkeeping(decision).trim();
}

// Every decision has these labels and every handover these headings, so a search for one would find them all.
const LABELS = /^(?:Why|Rejected|Evidence|Supersedes): */gm;
const HEADINGS = /^ {0,3}#[ #*_]*(?:objective|current state|next action)[ #*_:]*$/gim;

/** What a search shows of one thing. */
export interface Found {
  kind: Kind;
  title?: string;
  date?: string;
  excerpt?: string;
  next_action?: string;
  superseded_by?: Replacement;
  /** How many further matches read the same. */
  repeats?: number;
  from: Provenance;
}

type Description = Omit<Found, "kind" | "from" | "repeats">;

interface Entry extends Searchable {
  kind: Kind;
  from: Provenance;
  /** Its excerpt is for when no passage matches. It is called only for the entries that are found. */
  describe(): Description;
}

function entryOf(kind: Kind, text: string, from: Provenance, describe: Entry["describe"]): Entry {
  return { kind, text, from, describe, names: from.names, id: from.record ?? "", at: from.at ?? "" };
}

/** Of each kind, the last to be added comes first. */
function entriesOf(memory: Memory): Entry[] {
  const replacementOf = memory.replacements();
  const decisions = [...memory.decisions.values()].map(({ value, from }) => {
    const words = wordsOfDecision(value);
    const [{ title, date, why = words }] = decisionViews([value]);
    const describe = (): Description => ({ title, date, excerpt: why, superseded_by: replacementOf(value) });
    const dated = { ...from, names: date ? [...from.names, date] : from.names };
    return entryOf("decision", `${title}\n${words.replace(LABELS, "")}`, dated, describe);
  });
  const questions = [...memory.questions.values()].map(({ value: { text, answer }, from }) =>
    entryOf("question", `${text}\n${answer ?? ""}`, from, () => ({ title: text, excerpt: answer }))
  );
  const handovers = [...memory.handovers.values()].map(({ value = "", from }) =>
    entryOf("handover", value.replace(HEADINGS, ""), from, () => {
      const { objective, next_action } = readSections(value);
      return { title: objective, next_action };
    })
  );
  return [decisions, questions, handovers].flatMap((entries) => entries.reverse());
}

const shortened = (text?: string): string | undefined => text && brief(text, SHOWN_CHARACTERS) || undefined;

function foundOf({ kind, text, from, describe }: Entry, passageIn: (text: string) => string | undefined): Found {
  const { title, date, excerpt, next_action, superseded_by } = describe();
  const passage = passageIn(text);
  const core = passage?.replace(/^…|…$/g, "");
  const isShownAlready = !core || [title, next_action].some((shown) => shown && oneLine(shown).includes(core));
  return {
    kind,
    title: shortened(title),
    date,
    excerpt: shortened(isShownAlready ? excerpt : passage),
    next_action: shortened(next_action),
    superseded_by,
    from,
  };
}

/** Equal for handovers that would read the same, as automatic saves often do. */
function rowKey(found: Found): unknown {
  const { kind, title, excerpt, next_action, from: { branch, node } } = found;
  return kind === "handover" && title ? JSON.stringify([title, excerpt, next_action, branch, node]) : found;
}

/**
 * The best `limit` rows, each standing for all that would read the same, and how many more match. `accepts` narrows
 * what is searched.
 */
export function searchMemory(
  memory: Memory,
  words: string,
  limit: number,
  accepts: (kind: Kind, from: Provenance) => boolean = () => true,
): { rows: Found[]; more: number } {
  const entries = entriesOf(memory).filter(({ kind, from }) => accepts(kind, from));
  const passageIn = passageFinder(words);
  const rows = new Map<unknown, Found>();
  const ranked = search(entries, words);
  let read = 0;
  // Reading a handover's sections is slow, so it stops at the first match for which there is no row.
  for (; read < ranked.length; read++) {
    const found = foundOf(ranked[read], passageIn);
    const first = rows.get(rowKey(found));
    if (first) first.repeats = (first.repeats ?? 0) + 1;
    else if (rows.size < limit) rows.set(rowKey(found), found);
    else break;
  }
  return { rows: [...rows.values()], more: ranked.length - read };
}
