// What a private record encrypts, and what it leaves in the open. The plain text is one line of JSON, a blank line,
// and the handover's Markdown.
import * as v from "valibot";
import { h32 } from "../crypto/digest.ts";
import { type Diagnostic, diagnostic } from "../record/diagnostic.ts";
import { type ContinuityRecord, recordPath, type StoredRecord, type TaskRef } from "../record/format.ts";
import { findUnportable } from "../record/portability.ts";
import { readShape } from "../record/shape.ts";
import { byteLength } from "../text.ts";
import { coverFor, coverSections, readCover, withoutCodeMark } from "./body.ts";
import { type CoverMark, type DecodedRecord, describePrivate, handoverRoom, plainRoom } from "./content.ts";
import { decodeRecord } from "./decode.ts";
import { passedOverBy, settlingDecision } from "./entries.ts";
import { PrivateMembers } from "./private-members.ts";

const FORMAT = "majordomus-continuity-private/v1";

/** The only task that the public part ever names. It says that the work has ended, which every reader needs to know. */
const ENDED: TaskRef = { id: "private", title: "Private work", outcome: "completed" };

/** Ties the ciphertext to the record around it, so that it means nothing in any other. */
const placeOf = ({ device, repository, parent, published_at }: ContinuityRecord): string =>
  [device.node, repository, parent ?? "none", published_at].join(" ");

/** What makes a record private. */
export interface Privacy {
  /** How many can read it. */
  readers: number;
  /** A digest of their keys, by which a later publication sees that they have changed. */
  audience: string;
  members?: PrivateMembers;
}

export function plainText(record: ContinuityRecord, { audience, members: own }: Omit<Privacy, "readers">): string {
  const { source: { branch, head, changed, fingerprint }, task, decisions, handover } = record;
  const { issue, milestone, body } = handover;
  const listed = <T>(items?: T[]): T[] | undefined => items?.length ? items : undefined;
  const members = {
    format: FORMAT,
    place: placeOf(record),
    audience,
    source: { branch, head },
    handover: { branch: handover.branch, head: handover.head, name: handover.name },
    task,
    decisions: listed(decisions),
    issue,
    milestone,
    changed: listed(changed),
    fingerprint,
    ...own,
  };
  return `${JSON.stringify(members)}\n\n${withoutCodeMark(body)}`;
}

/** The section on carried code stays in the open, so that every clone agrees on when that code can be removed. */
const codeSection = (body: string): string => body.slice(withoutCodeMark(body).length);

/** Why the record cannot be encrypted to so many readers, if it cannot. */
export function tooLargeToEncrypt(record: ContinuityRecord, privacy: Privacy): string | undefined {
  const { readers } = privacy;
  const [size, room] = [byteLength(withoutCodeMark(record.handover.body)), handoverRoom(readers)];
  if (size > room) {
    const cause = `The handover has ${size} bytes, and one that is ${describePrivate(readers)} may have ${room}.`;
    return `${cause} Shorten it, or pass --fit.`;
  }
  if (byteLength(plainText(record, privacy)) <= plainRoom(readers)) return undefined;
  return "The handover and its task do not fit a private record together. Shorten it, or the task's scope.";
}

/**
 * Every member is named, so that one which is added to records later cannot reach the public by default. `replaces` are
 * the unsent records whose place it takes.
 */
export async function publicPart(
  record: ContinuityRecord,
  readers: number,
  armoured: string,
  { replaces = [], ...mark }: CoverMark & { replaces?: string[] } = {},
): Promise<ContinuityRecord> {
  const { schema, repository, device, session, episode, line, parent, published_at, producer, source, handover } =
    record;
  const body = coverFor(readers, armoured, mark) + codeSection(handover.body);
  const passedOver = [...replaces, ...passedOverBy(record) ?? []];
  return {
    ...{ schema, repository, device, session, episode, line, parent, published_at, producer },
    source: { working_tree: source.working_tree, changed_total: source.changed_total },
    task: record.task?.outcome === "completed" ? ENDED : undefined,
    // Readers with no key must also learn that a divergence was settled.
    decisions: passedOver.length > 0 ? [settlingDecision(published_at.slice(0, 10), parent, passedOver)] : undefined,
    handover: { id: await h32(body), created_at: handover.created_at, body },
  };
}

/** The values are checked later, with the rest of the record. */
const anything = v.optional(v.unknown());

const Members = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({
    format: v.literal(FORMAT),
    place: v.string(),
    audience: v.string(),
    // Some stored records lack these two, and have their members in the public part.
    source: v.optional(v.object({ branch: anything, head: anything })),
    handover: v.optional(v.object({ branch: anything, head: anything, name: anything })),
    ...PrivateMembers.entries,
  }),
);

type Opened = { stored: StoredRecord; audience: string; members: PrivateMembers } | { refusal: Diagnostic };

/** The record as its author made it. What was decrypted passes the same checks of shape and content as any record. */
export async function withContents(outer: StoredRecord, plain: Uint8Array): Promise<Opened> {
  const refuse = (code: string, message: string): Opened => ({
    refusal: diagnostic("error", code, message, recordPath(outer.id)),
  });
  const text = new TextDecoder().decode(plain);
  const end = text.indexOf("\n\n");
  const { success, output: members } = v.safeParse(Members, end < 0 ? "" : text.slice(0, end));
  if (!success) return refuse("record_malformed", `What it encrypts is not ${FORMAT}.`);
  const { record } = outer;
  if (members.place !== placeOf(record)) {
    return refuse("private_copied", "What it encrypts was copied from another record.");
  }
  const { task, decisions, issue, milestone, changed, fingerprint } = members;
  const body = withoutCodeMark(text.slice(end + 2)) + codeSection(record.handover.body);
  const handover = { ...record.handover, ...members.handover, id: await h32(body), issue, milestone, body };
  const source = { ...record.source, ...members.source, changed, fingerprint };
  const shaped = readShape({ ...outer, record: { ...record, source, task, decisions, handover } });
  if ("flaw" in shaped) {
    return refuse(
      "record_malformed",
      `In what it encrypts, /${shaped.flaw.at.slice(1).join("/")} ${shaped.flaw.problem}.`,
    );
  }
  const own = v.parse(PrivateMembers, members);
  const unportable = findUnportable({ ...shaped.stored.record, ...own });
  return unportable
    ? refuse(unportable.code, unportable.message)
    : { stored: shaped.stored, audience: members.audience, members: own };
}

/** The record as a device that cannot read it is shown it: the three public sections, and no ciphertext. */
function withoutCiphertext({ record, ...signed }: StoredRecord, readers: number): StoredRecord {
  return {
    ...signed,
    record: { ...record, task: undefined, handover: { ...record.handover, body: coverSections(readers) } },
  };
}

/** A decoded record. `isLocked` marks a private one that is not for this device, which then holds only its cover. */
export type Whole = { stored: DecodedRecord; isLocked?: true; audience?: string } | { refusal: Diagnostic };

/** The armoured age file of a record that is private. */
export const ciphertextOf = ({ record }: StoredRecord): string => readCover(record.handover.body)!.armoured;

/** Decodes an admitted record, private or not. `decrypt` gives undefined when it is not for this device. */
export async function openRecord(
  stored: StoredRecord,
  decrypt: (armoured: string) => Promise<Uint8Array | undefined>,
): Promise<Whole> {
  const cover = readCover(stored.record.handover.body);
  if (!cover) return { stored: decodeRecord(stored) };
  const plain = await decrypt(cover.armoured);
  const decoded = (inner: StoredRecord, members?: PrivateMembers): DecodedRecord => {
    const { record, ...signed } = decodeRecord(inner);
    return { ...signed, record: { ...record, ...cover.mark, ...members } };
  };
  if (!plain) return { stored: decoded(withoutCiphertext(stored, cover.readers)), isLocked: true };
  const opened = await withContents(stored, plain);
  return "refusal" in opened ? opened : { audience: opened.audience, stored: decoded(opened.stored, opened.members) };
}
