// Gives the required sections of a typed handover the headings that a stored one has.
import { plainLines } from "../text.ts";
import { type BodyLine, scanBody, type SectionName, SECTIONS } from "./sections.ts";

/** A line that remembers where its author typed it, so that a message can name the place. */
export interface TypedLine extends BodyLine {
  number: number;
}

/** Takes off the indentation that all lines share, as an indented here-document has it. */
function dedented(text: string): string {
  const indent = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  const rows = text.split("\n");
  const isShared = rows.every((row) => row.startsWith(indent) || !row.trim());
  return isShared ? rows.map((row) => row.slice(indent.length)).join("\n") : text;
}

export function typedLines(text: string): TypedLine[] {
  return scanBody(dedented(plainLines(text))).map((line, at) => Object.assign(line, { number: at + 1 }));
}

/** Heading marks, emphasis, a number or an emoji, then the name, then perhaps a colon and the section's first words. */
const LABEL =
  /^ {0,3}[^\p{L}\s>+|`"-]?[^\p{L}>|`"-]{0,15}(objective|current[\s_-]{1,3}state|next[\s_-]{1,3}action)s?(.*)$/isu;

/** A section's name used as a label: bold, underlined, numbered or plain. */
function labelOf(line: TypedLine): { section: SectionName; rest: string } | undefined {
  const [, name, after] = (line.fenced || /^( {4}|\t|\s*\* )/.test(line.text) ? null : LABEL.exec(line.text)) ?? [];
  if (name === undefined) return undefined;
  const rest = /^[\s*_#]*$/.test(after) ? "" : /^[*_]{0,3}\s?[:：][*_]{0,3}(\s.*)?$/s.exec(after)?.slice(1).join("");
  const section = SECTIONS.find((known) => known[0] === name[0].toUpperCase())!;
  return rest === undefined ? undefined : { section, rest: rest.trim() };
}

const UNDERLINE = /^ {0,3}(={2,}|-{2,})\s*$/;

/** Labels stand in only for a section with no real heading; beside one they are its author's text. */
function withLabels(lines: TypedLine[]): TypedLine[] {
  const headed = new Set(lines.map((line) => line.section));
  const result: TypedLine[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const label = labelOf(line);
    if (!label || headed.has(label.section)) {
      result.push(line);
      continue;
    }
    const underline = label.rest ? undefined : UNDERLINE.exec(lines[at + 1]?.text ?? "")?.[1];
    if (underline) at++;
    result.push({ ...line, section: label.section, level: line.level ?? (underline?.[0] === "-" ? 2 : 1) });
    if (label.rest) result.push({ text: label.rest, fenced: false, number: line.number });
  }
  return result;
}

/** Required headings become `# Name`, and the others rise with them, so that each section ends where it did. */
export function withStoredHeadings(lines: TypedLine[]): TypedLine[] {
  let rise = 0;
  return withLabels(lines).map((line) => {
    if (line.section) {
      rise = line.level! - 1;
      return { ...line, text: `# ${line.section}`, level: 1 };
    }
    if (line.level === undefined || rise === 0) return line;
    const level = Math.max(1, line.level - rise);
    return { ...line, text: line.text.replace(/^ *#+/, "#".repeat(level)), level };
  });
}
