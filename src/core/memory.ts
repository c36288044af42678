// The project's memory: each decision, handover and question once, however many records repeat it.
import { brief } from "./briefing/phrases.ts";
import type { RecordContent, SentQuestion } from "./codec/content.ts";
import { isSettling } from "./codec/decode.ts";
import { readSections } from "./handover/sections.ts";
import type { Decision } from "./record/format.ts";
import { type Match, type Matches, passageOf, search, type Searchable } from "./search.ts";
import { decisionLine, headingOf } from "./state/decisions.ts";
import { oneLine } from "./text.ts";

/** Where something was first written. With no `record`, it has not been published and is in this checkout only. */
export interface Provenance extends Pick<Match, "record" | "device" | "branch" | "at" | "trust"> {
  /** What it can be found by, besides its text. */
  names: string[];
}

interface Recalled<T> {
  value: T;
  from: Provenance;
}

export class Memory {
  readonly decisions = new Map<string, Recalled<Decision>>();
  readonly handovers = new Map<string, Recalled<string>>();
  readonly questions = new Map<string, Recalled<SentQuestion>>();

  /** Add the oldest first. Two machines may give the same heading different reasons, and both are kept. */
  addDecision(value: Decision, from: Provenance): void {
    if (isSettling(value)) return;
    const key = `${headingOf(value.title)}\n${decisionLine(value, "Why")?.slice(0, 200)}`;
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
  addRecord(record: RecordContent, from: Provenance & { record: string }): void {
    this.handovers.set(from.record, { value: record.handover.body, from });
    for (const decision of record.decisions) this.addDecision(decision, from);
    for (const question of record.questions) this.addQuestion(question, from);
  }
}

/** The lines that the tool adds to a decision. A search must not match them. */
const BOOKKEEPING = /^(?:(?:Task|Head|Carried): .*|\w+: -)$/gm;

interface Entry extends Searchable {
  kind: Match["kind"];
  from: Provenance;
  /** Gives the title, and the excerpt for when no passage matches. It is called only for the entries that are shown. */
  describe(): [title: string, excerpt?: string];
}

function entryOf(kind: Match["kind"], text: string, from: Provenance, describe: Entry["describe"]): Entry {
  return { kind, text, from, describe, names: from.names, id: from.record ?? "", at: from.at ?? "" };
}

export function searchMemory(
  { decisions, handovers, questions }: Memory,
  words: string,
  most: number,
): Omit<Matches, "caution"> {
  const entries = [
    ...[...decisions.values()].map(({ value, from }) =>
      entryOf(
        "decision",
        `${value.title}\n${value.text.replace(BOOKKEEPING, "")}`,
        from,
        () => [value.title, decisionLine(value, "Why")],
      )
    ),
    ...[...questions.values()].map(({ value: { text, answer }, from }) =>
      entryOf("question", `${text}\n${answer ?? ""}`, from, () => [text, answer])
    ),
    ...[...handovers.values()].reverse().map(({ value, from }) =>
      entryOf("handover", value, from, () => {
        const { objective, next_action } = readSections(value);
        return [objective, next_action];
      })
    ),
  ];
  const found = search(entries, words);
  const matches = found.slice(0, most).map(({ kind, text, from: { names: _, ...from }, describe }) => {
    const [title, usual] = describe();
    const passage = passageOf(text, words);
    const excerpt = passage && !oneLine(title).includes(passage.replace(/^…|…$/g, "")) ? passage : usual;
    return { kind, title: brief(title, 240), excerpt: excerpt && brief(excerpt, 240), ...from };
  });
  return { matches, total: found.length };
}
