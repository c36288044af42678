// A letter takes statements, and the keys of single encrypted files, to some devices. It is signed and then encrypted,
// so an outsider learns neither who wrote it nor who it is for. This decides which letters a remote needs.
import * as v from "valibot";
import { byteLength } from "../text.ts";
import type { Roster } from "./roster.ts";
import { Id, isAnswer, isRemoval, PublicKey, Signature, SignedStatement, type Statement } from "./statements.ts";

export const LETTER_FORMAT = "majordomus-continuity-letter/v1";

/** The key of one age file: a record's words, or a piece of its code. `mac` is from that file's header. */
export const FileKey = v.object({
  record: Id,
  of: v.picklist(["words", "code"]),
  mac: v.pipe(v.string(), v.maxLength(64)),
  key: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
});
export type FileKey = v.InferOutput<typeof FileKey>;

export const Letter = v.object({
  format: v.literal(LETTER_FORMAT),
  from: PublicKey,
  repository: Id,
  readers: v.array(PublicKey),
  statements: v.array(SignedStatement),
  keys: v.array(FileKey),
  signature: Signature,
});
export type Letter = v.InferOutput<typeof Letter>;

type Item = Statement | FileKey;

/** A letter before it is signed. Its readers include its writer, who can then tell it from the others. */
export interface Draft {
  readers: string[];
  items: Item[];
}

export interface Writer {
  key: string;
  repository: string;
  roster: Roster;
  /** The keys that the repository has retired. */
  retired: ReadonlySet<string>;
  /** The other devices that get this person's private work here. */
  ownReaders: string[];
  keys: FileKey[];
  /** By record that was handed to this person, the key that signed it. */
  senders: ReadonlyMap<string, string>;
}

const MOST_ANSWERS = 100;

/** Who is to know what. */
export function draftsOf({ key: self, repository, roster, retired, ownReaders, keys, senders }: Writer): Draft[] {
  const { own, theirs, dropped, statements } = roster;
  const here = statements.filter((one) => !("repository" in one) || (one.repository ?? repository) === repository);
  const answers = here.filter(isAnswer).slice(-MOST_ANSWERS);
  const isOurs = ({ by }: Statement): boolean => by === self || own.has(by) || roster.former.has(by);
  const ofDevices = here.filter((one) =>
    isOurs(one) && !isAnswer(one) && (isRemoval(one) ? one.of : one.kind) !== "teammate"
  );
  const ourAnswers = answers.filter(isOurs);
  const strangers = ourAnswers.filter(({ record }) => senders.has(record) && !theirs.has(senders.get(record)!));
  const all: [readers: string[], items: Item[]][] = [
    [[...own.keys()], [...here.filter((one) => !isAnswer(one)), ...answers]],
    [ownReaders, keys],
    [[...theirs.keys()], [...ofDevices, ...ourAnswers]],
    // They may be a thief's. If they are not, they must stop trusting the stolen device, and learn no more than it knew.
    [
      [...dropped.keys(), ...roster.droppedTeammates],
      ofDevices.filter((one) => isRemoval(one) || one.kind === "device" && roster.former.has(one.by)),
    ],
    ...strangers.map((answer): [string[], Item[]] => [[senders.get(answer.record)!], [answer]]),
  ];
  const byReaders = new Map<string, Draft>();
  for (const [others, items] of all) {
    const readers = [...new Set([self, ...others.filter((key) => !retired.has(key))])].sort();
    byReaders.set(readers.join(), { readers, items: [...byReaders.get(readers.join())?.items ?? [], ...items] });
  }
  return [...byReaders.values()];
}

export const isStatement = (item: Item): item is Statement => "by" in item;

const nameOf = (item: Item): string => isStatement(item) ? `${item.by} ${item.id}` : `${item.record} ${item.mac}`;

/** Two devices that were paired by hand have nothing to tell each other of it. */
const knowsAnyway = (reader: string, item: Item): boolean =>
  isStatement(item) && (item.by === reader || item.kind === "device" && item.key === reader);

/** Of each draft, the items that some reader gets from none of the `sent` letters. */
export function untold(drafts: Draft[], self: string, sent: Letter[]): Draft[] {
  const told = new Map<string, string[]>();
  for (const { from, readers, statements, keys } of sent) {
    for (const name of [...statements, ...keys].map(nameOf)) {
      told.set(name, [...told.get(name) ?? [], from, ...readers]);
    }
  }
  const isNews = (item: Item, reader: string): boolean =>
    reader !== self && !knowsAnyway(reader, item) && !told.get(nameOf(item))?.includes(reader);
  return drafts.map(({ readers, items }) => (
    { readers, items: items.filter((item) => readers.some((reader) => isNews(item, reader))) }
  )).filter(({ items }) => items.length > 0);
}

const MOST_OTHER_READERS = 31;
/** With its readers, and encrypted, this much still fits the body of a record. */
const ITEM_BYTES = 14_000;
/** A statement that has yet to be signed grows by this much. */
const SIGNATURE_BYTES = 150;

/** The draft as letters that are within the limits. */
export function inPieces({ readers, items }: Draft, self: string): Draft[] {
  const runs: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const size = byteLength(JSON.stringify(item)) + SIGNATURE_BYTES;
    if (size > room) {
      runs.push([]);
      room = ITEM_BYTES;
    }
    runs.at(-1)!.push(item);
    room -= size;
  }
  const others = readers.filter((key) => key !== self);
  const groups = Array.from(
    { length: Math.ceil(others.length / MOST_OTHER_READERS) },
    (_, at) => others.slice(at * MOST_OTHER_READERS, (at + 1) * MOST_OTHER_READERS),
  );
  return groups.flatMap((group) => runs.map((run) => ({ readers: [self, ...group], items: run })));
}
