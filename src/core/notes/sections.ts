// The three sections of a handover, found as people and agents really type their headings.
import { plainLines } from "../text.ts";

export const SECTIONS = ["Objective", "Current State", "Next Action"] as const;
export type SectionName = typeof SECTIONS[number];

export interface BodyLine {
  text: string;
  /** Inside a code fence, or one of its marks. */
  fenced: boolean;
  /** The level of the heading that this line is. */
  level?: number;
  /** The required section that this heading opens. */
  section?: SectionName;
}

function sectionNamed(heading: string): SectionName | undefined {
  const name = heading.replace(/[#*_:\s]+/g, " ").trim().toLowerCase();
  return SECTIONS.find((section) => section.toLowerCase() === name);
}

export function scanBody(body: string): BodyLine[] {
  let fence: string | undefined;
  return plainLines(body).split("\n").map((text): BodyLine => {
    const mark = /^ {0,3}(`{3,}(?![^`]*`)|~{3,})/.exec(text)?.[1];
    if (fence !== undefined) {
      if (mark?.startsWith(fence) && text.trim() === mark) fence = undefined;
      return { text, fenced: true };
    }
    fence = mark;
    const hashes = /^ {0,3}(#{1,6})(?!#)/.exec(text);
    const section = hashes ? sectionNamed(text) : undefined;
    const isHeading = hashes && (section || /^\s/.test(text.slice(hashes[0].length)));
    return { text, fenced: mark !== undefined, level: isHeading ? hashes[1].length : undefined, section };
  });
}

/** A section's text: up to the next required heading or the next heading that is not deeper. Empty when absent. */
export function sectionText(scanned: BodyLine[], name: SectionName): string {
  const start = scanned.findIndex((line) => line.section === name);
  if (start < 0) return "";
  const rest = scanned.slice(start + 1);
  const end = rest.findIndex((line) => line.section || (line.level ?? Infinity) <= scanned[start].level!);
  return rest.slice(0, end < 0 ? undefined : end).map((line) => line.text).join("\n").trim();
}

export interface Sections {
  objective: string;
  current_state: string;
  next_action: string;
}

export function readSections(body: string): Sections {
  const scanned = scanBody(body);
  const [objective, current_state, next_action] = SECTIONS.map((name) => sectionText(scanned, name));
  return { objective, current_state, next_action };
}
