// What a worker typed, checked and put in the form in which it is stored.
import { Failure } from "../failure.ts";
import { withoutComments } from "./decisions.ts";
import { type TypedLine, typedLines, withStoredHeadings } from "./headings.ts";
import { type SectionName, SECTIONS, sectionText } from "./sections.ts";

export const TEMPLATE = `<!-- Save and close to hand over. Leave this file as it is, or empty it, to write nothing. -->

# Objective
<what the work is for, and when it is done>

# Current State
<what works, what does not, and what you tried>

# Next Action
<the first thing that the next worker should do>
`;

const PROMPTS = new Set(TEMPLATE.split("\n").filter((line) => line.startsWith("<")));

export interface Body {
  text: string;
  /** For each line of `text`, its number in what was typed. */
  typedAt: number[];
}

const IDENTITY = /^(schema_version|created_at|task_id|repository_id|worktree|branch|head|working_tree|changed_files):/;

const refusal = (code: string, message: string): Failure => new Failure("declined", code, message);

function checkLines(lines: TypedLine[]): void {
  for (const { text, fenced, number } of lines) {
    if (text.includes("\0")) {
      throw refusal("not_text", `Line ${number} holds a NUL byte, so this is not UTF-8 text. Save it as UTF-8.`);
    }
    const field = fenced ? undefined : IDENTITY.exec(text)?.[1];
    if (field) {
      const cause = `Line ${number} states the identity field ${field}, which is computed from git.`;
      throw refusal("identity_field", `${cause} Remove the line, reword it, or put it in a code fence.`);
    }
  }
}

/** A placeholder may follow a list mark. A link in angle brackets is text. */
const PLACEHOLDER = /<(?![a-z]+:\/\/)[^<>]*>/g;
const saysNothing = (text: string): boolean =>
  withoutComments(text).replace(PLACEHOLDER, "").split("\n").every((row) => /^(\d+\.|[-*+=_]*)$/.test(row.trim()));

function missing(lines: TypedLine[], name: SectionName): Failure {
  const hidden = lines.find(({ text, fenced }) => fenced && text.toLowerCase().includes(`# ${name.toLowerCase()}`));
  const remedy = hidden
    ? `The heading on line ${hidden.number} is inside a code fence: close the fence above it, or remove it.`
    : `Add the heading "# ${name}" with text under it; a handover needs ${SECTIONS.join(", ")}.`;
  return refusal("section_missing", `The handover has no ${name} section. ${remedy}`);
}

function checkSection(lines: TypedLine[], name: SectionName): void {
  const [first, second] = lines.filter((line) => line.section === name);
  if (!first) throw missing(lines, name);
  if (second) {
    const cause = `The ${name} section is given twice, on line ${first.number} and line ${second.number}.`;
    throw refusal("section_repeated", `${cause} Merge them into one.`);
  }
  if (saysNothing(sectionText(lines, name))) {
    const cause = `The ${name} section on line ${first.number} is empty or only a placeholder.`;
    throw refusal("section_empty", `${cause} Write a sentence under its heading.`);
  }
}

function stored(lines: TypedLine[]): Body {
  const hasText = (line: TypedLine): boolean => line.text.trim() !== "";
  const kept = lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1);
  return { text: kept.map((line) => `${line.text}\n`).join(""), typedAt: kept.map((line) => line.number) };
}

export function handoverBody(typed: string): Body {
  const lines = withStoredHeadings(typedLines(typed).filter((line) => !PROMPTS.has(line.text.trim())));
  checkLines(lines);
  for (const name of SECTIONS) checkSection(lines, name);
  return stored(lines);
}

export function checkpointBody(typed: string, mostLines: number): Body {
  const lines = typedLines(typed);
  checkLines(lines);
  const body = stored(lines);
  const { length } = body.typedAt;
  if (length === 0) {
    throw refusal("checkpoint_empty", "The checkpoint is empty. Send a few lines on standard input, or use --derive.");
  }
  if (length > mostLines) {
    const cause = `The checkpoint has ${length} lines; line ${
      body.typedAt[mostLines]
    } is past the cap of ${mostLines}.`;
    throw refusal("checkpoint_too_long", `${cause} Shorten it, or write a handover with majordomus handover.`);
  }
  return body;
}
