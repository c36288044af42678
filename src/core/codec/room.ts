// How much a record has room for, which is less when it is private or carries code.
import { count } from "../text.ts";

export const MOST_READERS = 64;

/** What age adds to the ciphertext for each reader. */
const READER_BYTES = 100;

/** The bytes of plain text that fit a record's body once they are encrypted and written in base64. */
export const plainRoom = (readers: number): number => 23_200 - READER_BYTES * readers;

/** How much of that the handover's text may take. The rest is for its task, decisions, questions and paths. */
export const handoverRoom = (readers: number): number => 20_000 - READER_BYTES * readers;

export const describePrivate = (readers: number): string => `private, for ${count(readers, "device")}`;

/** The most that the section on carried code takes of the body. */
export const MARK_BYTES = 512;
