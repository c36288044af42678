// A record in clear that was never sent stays behind once its clone is private. The next private record holds its words.
import { byteLength, clipBytes } from "../text.ts";

const OPENING = "\n# Earlier handovers that were not sent\n";
const LEAST_ROOM = 100;

/** `unsent` are their bodies, the newest first. They are indented, so that their headings open no section. */
export function withUnsentWords(body: string, unsent: string[], mostBytes: number): string {
  const room = mostBytes - byteLength(body + OPENING) - byteLength("…\n");
  if (unsent.length === 0 || room < LEAST_ROOM) return body;
  const text = unsent.join("\n").trimEnd().replace(/^(?=.)/gm, "    ");
  return `${body}${OPENING}${byteLength(text) > room ? `${clipBytes(text, room)}…` : text}\n`;
}

export const withoutUnsentWords = (body: string): string => body.split(OPENING)[0];
