// The public body of a private record: three sections that say only that it is private, and then the ciphertext.
import { withoutCodeMark } from "../code/mark.ts";
import { count } from "../text.ts";

export const MOST_READERS = 64;

/** What age adds to the ciphertext for each reader. */
const READER_BYTES = 100;

/** The bytes of plain text that fit a record's body once they are encrypted and written in base64. */
export const plainRoom = (readers: number): number => 23_200 - READER_BYTES * readers;

/** How much of that the handover's text may take. The rest is for its task, decisions, questions and paths. */
export const handoverRoom = (readers: number): number => 20_000 - READER_BYTES * readers;

export const describePrivate = (readers: number): string => `private, for ${count(readers, "device")}`;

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

/** Whether this device knows what the record says. */
export const isReadable = ({ readers, access }: { readers?: number; access?: "open" | "refused" }): boolean =>
  readers === undefined || access === "open";
