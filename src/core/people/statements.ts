// What a device says about people: whom it has paired or removed, and its answer to work that was handed to it. A
// statement is never changed or taken back, and none has a time, so a set of them means the same in any order.
import * as v from "valibot";

export const PublicKey = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
export const Id = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
export const Signature = v.pipe(v.string(), v.regex(/^[0-9a-f]{128}$/));

/** Whose a key is: another device of the signer's, a sandbox of theirs in one repository, or a teammate's device. */
export const ROLES = ["device", "sandbox", "teammate"] as const;
export type Role = typeof ROLES[number];

export const MOST_LISTED = 100;
export const NAME_CHARACTERS = 64;

const listOf = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.maxLength(MOST_LISTED));

/** `id` is random. */
const COMMON = { id: Id };

const INTRODUCTION = {
  ...COMMON,
  kind: v.picklist(ROLES),
  key: PublicKey,
  /** The device's label, or what the signer calls the teammate. */
  name: v.optional(v.pipe(v.string(), v.maxLength(NAME_CHARACTERS))),
  /** For a teammate, the label of that device. For a sandbox, that of the device which made it. */
  label: v.optional(v.pipe(v.string(), v.maxLength(NAME_CHARACTERS))),
  /** For a sandbox, the one repository where it counts. */
  repository: v.optional(Id),
  /** The removals of that key which a person has overruled: each by its id, or by the key of a signer that is shut out. */
  undoes: listOf(v.union([Id, PublicKey])),
  /** The removals of the signer itself that it had heard of. */
  knows: listOf(Id),
};

const REMOVAL = {
  ...COMMON,
  kind: v.literal("removal"),
  key: PublicKey,
  of: v.picklist(ROLES),
  /** The devices whose introduction by the removed one still counts. */
  keeps: listOf(PublicKey),
  /** The introductions of that key which the signer had heard of. */
  knows: listOf(Id),
};

const ANSWER = { ...COMMON, kind: v.picklist(["accepted", "declined"]), record: Id, repository: Id };

const statementWith = <More extends v.ObjectEntries>(more: More) =>
  v.variant("kind", [
    v.object({ ...INTRODUCTION, ...more }),
    v.object({ ...REMOVAL, ...more }),
    v.object({ ...ANSWER, ...more }),
  ]);

/** As the device that made it keeps it. It is signed when it is sent. */
export const OwnStatement = statementWith({});
export type OwnStatement = v.InferOutput<typeof OwnStatement>;

export const SignedStatement = statementWith({ by: PublicKey, signature: Signature });
export type SignedStatement = v.InferOutput<typeof SignedStatement>;

export type Statement = OwnStatement & { by: string; signature?: string };
export type Introduction = Extract<Statement, { kind: Role }>;
export type Removal = Extract<Statement, { kind: "removal" }>;
export type Answer = Extract<Statement, { kind: "accepted" | "declined" }>;

export const isRemoval = (statement: Statement): statement is Removal => statement.kind === "removal";
export const isAnswer = (statement: Statement): statement is Answer => "record" in statement;
export const isIntroduction = (statement: Statement): statement is Introduction => "undoes" in statement;

/** All that a machine knows about people. */
export const People = v.object({
  /** What a person has done on this device. */
  own: v.array(OwnStatement),
  /** What other devices have said, and this one has checked. */
  others: v.array(SignedStatement),
  /**
   * The devices that have ever counted, whose removals therefore hold. This person's are under the empty name, and a
   * teammate's under the key that they were paired by.
   */
  heard: v.record(v.string(), v.array(PublicKey)),
});
export type People = v.InferOutput<typeof People>;
