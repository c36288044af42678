// The public body of a private record: three sections that say only that it is private, and then the ciphertext.
import { withoutCodeMark } from "./code-section.ts";
import { describePrivate } from "./room.ts";

export const coverSections = (readers: number): string =>
  `# Objective\nThis handover is ${describePrivate(readers)}.\n\n# Current State\nIt is private.\n\n`
  + "# Next Action\nIt is private, so there is none to act on here.\n";

const opening = (readers: number): string => `${coverSections(readers)}\n# Encrypted\n`;

export const coverFor = (readers: number, armoured: string): string => opening(readers) + armoured;

/** Undefined for the body of a public record. */
export function readCover(body: string): { readers: number; armoured: string } | undefined {
  const readers = Number(/^# Objective\nThis handover is private, for (\d{1,3}) /.exec(body)?.[1]);
  if (!readers || !body.startsWith(`${opening(readers)}-----BEGIN AGE ENCRYPTED FILE-----\n`)) return undefined;
  return { readers, armoured: withoutCodeMark(body).slice(opening(readers).length) };
}
