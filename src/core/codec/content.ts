// A record as the rest of the program sees it, and how much it has room for. v1 has no member for some of this, and
// only the files of this folder know how it is packed into a record's text.
import type { ContinuityRecord, Decision, StoredRecord } from "../record/format.ts";
import type { Question } from "../state/questions.ts";
import { count } from "../text.ts";
import type { PrivateMembers } from "./private-members.ts";

export interface CarriedCode {
  /** SHA-256 of the whole payload, in hex. */
  digest: string;
  /** How many uncommitted files and unpushed commits it holds. */
  files: number;
  commits: number;
}

export interface CodeMark {
  code?: CarriedCode;
  /** The records whose code the signing checkout took, or carried before and has now carried again. */
  continuesCode?: string[];
  /** Its signer has pairs, and so whoever is not among them leaves the code on the remote for those who are. */
  isCodeKept?: true;
}

/** v1 has no member for `isCodeKept`, so it is written as build metadata of the producer's version. */
export const KEPT_SUFFIX = "+paired";

/** What a private record says in the open of the autosaves that it replaces. */
export interface SaveMark {
  /** Its place among them. src/core/lineage/series.ts reads it. */
  serial?: string;
  /** It is an autosave itself, and the next replaces it. */
  isSave?: true;
  /** The records whose code has left the signer's checkout uncommitted, as by a stash. */
  backups?: string[];
}

/**
 * A private record makes its signer's clones private, unless it says in the open that it is `handed` to another person,
 * or that only its own `work` is private. A `letter` is no handover: it holds one for a host that takes no other refs.
 */
export const SCOPES = ["handed", "work", "letter"] as const;

/** All that the cover of a private record says beside its number of readers. */
export interface CoverMark extends SaveMark {
  scope?: typeof SCOPES[number];
}

export type SentQuestion = Pick<Question, "text" | "opened" | "resolved" | "answer">;

/** Its texts are as their author wrote them, and `handover.body` holds the words alone. */
export interface RecordContent extends ContinuityRecord, CodeMark, CoverMark, PrivateMembers {
  decisions: Decision[];
  /** How many older decisions there was no room for. */
  decisionsLeftOut: number;
  questions: SentQuestion[];
  /** The heads that its decisions settle against. */
  passedOver?: string[];
  /** For a private record that has not been decrypted, how many devices can read it. */
  readers?: number;
}

/** An admitted record. Its id and signature are those of the form in which it is stored. */
export interface DecodedRecord extends StoredRecord {
  record: RecordContent;
}

/** The commit at which the handover's words were written. Admission lets this member be any short text. */
export const commitOfHandover = ({ handover, source }: ContinuityRecord): string | undefined =>
  /^[0-9a-f]{7,64}$/.test(handover.head ?? "") ? handover.head : source.head;

/**
 * The state here wins. An answer is sent only for a question that an earlier record holds, so that the asker learns of
 * it.
 */
export function mergeQuestions(inherited: SentQuestion[], here: SentQuestion[]): SentQuestion[] {
  const merged = new Map(inherited.map((question) => [question.text, question]));
  for (const { text, opened, resolved, answer } of here) {
    if (!resolved || merged.has(text)) merged.set(text, { text, opened, resolved, answer });
  }
  return [...merged.values()];
}

/** The most that the section on carried code takes of the body. */
export const MARK_BYTES = 512;

export const MOST_BACKUPS = 3;

export const MOST_READERS = 64;

/** What age adds to the ciphertext for each reader. */
const READER_BYTES = 100;

/** The bytes of plain text that fit a record's body once they are encrypted and written in base64. */
export const plainRoom = (readers: number): number => 23_200 - READER_BYTES * readers;

/** How much of that the handover's text may take. The rest is for its task, decisions, questions and paths. */
export const handoverRoom = (readers: number): number => 20_000 - READER_BYTES * readers;

export const describePrivate = (readers: number): string => `private, for ${count(readers, "device")}`;
