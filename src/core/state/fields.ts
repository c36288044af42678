// The fields of state files and of a note's front matter: `key: value` lines and block lists. Every value is text.
// They are written as valid YAML, but not read with `yaml`. That would add over a tenth to the start hook, and the
// original tool quotes values without escaping them, which a YAML parser refuses.
import { plainLines, printable } from "../text.ts";

export type Fields = Record<string, string | string[]>;

const PLAIN = /^[\p{L}\p{N}_./][\p{L}\p{N}_./@+:-]*(?<!:)$/u;

/** Anything but a plain word is quoted, so that no value can add a line or a key. */
const scalar = (value: string): string => PLAIN.test(value) ? value : printable(JSON.stringify(value));

/** These are free text, which the format always quotes. */
const ALWAYS_QUOTED = new Set(["owner", "task"]);

export function formatFields(fields: Record<string, string | string[] | undefined>): string {
  return Object.entries(fields).map(([key, value]) => {
    if (value === undefined) return "";
    if (Array.isArray(value)) return `${key}:\n${value.map((item) => `  - ${scalar(item)}\n`).join("")}`;
    return `${key}: ${ALWAYS_QUOTED.has(key) ? printable(JSON.stringify(value)) : scalar(value)}\n`;
  }).join("");
}

function unquote(written: string): string {
  const text = written.trim();
  if (text.length < 2 || text[0] !== text.at(-1)) return text;
  if (text[0] === "'") return text.slice(1, -1).replaceAll("''", "'");
  if (text[0] !== "\"") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text.slice(1, -1); // The original tool quotes without escaping.
  }
}

/** A bare key is an empty list. Lines of any other form are ignored. */
export function parseFields(text: string): Fields {
  const fields = new Map<string, string | string[]>();
  let list: string[] | undefined;
  for (const line of plainLines(text).split("\n")) {
    const item = /^\s*- (.*)$/s.exec(line);
    const pair = /^([\w.-]+):(\s.*)?$/s.exec(line);
    if (item) list?.push(unquote(item[1]));
    if (!pair) continue;
    const value = pair[2]?.trim() ?? "";
    list = value === "" || value === "[]" ? [] : undefined;
    fields.set(pair[1], list ?? unquote(value));
  }
  return Object.fromEntries(fields);
}

export function textField(fields: Fields, key: string): string | undefined {
  const value = fields[key];
  return typeof value === "string" ? value : undefined;
}

export function listField(fields: Fields, key: string): string[] {
  const value = fields[key];
  return Array.isArray(value) ? value : [];
}

export function formatFrontMatter(fields: Parameters<typeof formatFields>[0], body: string): string {
  return `---\n${formatFields(fields)}---\n\n${body}`;
}

/** Undefined when the text does not open with a closed front matter. */
export function parseFrontMatter(saved: string): { fields: Fields; body: string } | undefined {
  const text = plainLines(saved);
  const closing = /^---[ \t]*\n/.test(text) && /\n---[ \t]*(?:\n\n?|$)/.exec(text);
  if (!closing) return undefined;
  return { fields: parseFields(text.slice(0, closing.index)), body: text.slice(closing.index + closing[0].length) };
}
