// open-questions.md: one list item a question, rewritten in place when it is answered.
import { oneLine } from "../text.ts";
import { inert, withoutComments } from "./entries.ts";

export interface Question {
  /** Its place among all the questions in the file, so that answering one renumbers no other. */
  number: number;
  line: number;
  /** Absent for a question asked with no task. */
  task?: string;
  text: string;
  opened?: string;
  /** The date of the answer. Absent while it is open. */
  resolved?: string;
  answer?: string;
}

const ENTRY = /^- \[(?:unresolved|resolved (\d{4}-\d\d-\d\d))\] (\S+) (?:—|–|--?) (\S.*)$/s;
const OPEN = /^(.*) \((\d{4}-\d\d-\d\d)\)$/s;
const ANSWERED = /^(.*?) \((\d{4}-\d\d-\d\d)\) — (.*)$/s;

/** The questions, and the numbers of the lines that start like one and are not. */
export function parseQuestions(saved: string): { questions: Question[]; faulty: number[] } {
  const questions: Question[] = [];
  const faulty: number[] = [];
  for (const [at, row] of withoutComments(saved).split("\n").entries()) {
    if (!row.startsWith("- [")) continue;
    const [, resolved, task, rest] = ENTRY.exec(row.trimEnd()) ?? [];
    if (rest === undefined) {
      faulty.push(at + 1);
      continue;
    }
    const [, text = rest, opened, answer] = (resolved ? ANSWERED : OPEN).exec(rest) ?? [];
    const place = { number: questions.length + 1, line: at + 1 };
    questions.push({ ...place, task: task === "none" ? undefined : task, text, opened, resolved, answer });
  }
  return { questions, faulty };
}

export function formatQuestion({ task, text, opened, resolved, answer }: Omit<Question, "number" | "line">): string {
  const asked = `${task ?? "none"} — ${inert(oneLine(text))}${opened ? ` (${opened})` : ""}`;
  return resolved ? `- [resolved ${resolved}] ${asked} — ${inert(oneLine(answer ?? ""))}` : `- [unresolved] ${asked}`;
}
