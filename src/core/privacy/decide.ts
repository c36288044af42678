// Decides whether a new record is private, and who can read it.
import { h32 } from "../crypto/digest.ts";
import type { Standpoint } from "../lineage/offers.ts";
import { shortKey } from "../people/handed.ts";
import type { RecordSummary } from "../record/summary.ts";
import { isOwnDevice, type TrustList, trustOf } from "../trust.ts";

/** Why a whole clone is private. The first that holds is the one that a person is told. */
const OF_CLONE = ["required", "auto_sync", "setting", "private_work"] as const;

/** Why a record is private, in a clone that need not be. */
const OF_RECORD = ["automatic", "asked", "continues", "handed", "sandbox"] as const;

export const GROUNDS = [...OF_CLONE, ...OF_RECORD] as const;
export type Ground = typeof GROUNDS[number];
export type CloneGround = typeof OF_CLONE[number];

export const groundOfClone = (holds: Record<CloneGround, boolean>): CloneGround | undefined =>
  OF_CLONE.find((ground) => holds[ground]);

export interface PrivacyFacts {
  /** The flag that was given, if any. */
  asked?: "private" | "public";
  /** Nobody gave a command. */
  isAutomatic?: boolean;
  /** The teammate to whom it is handed. */
  to?: string;
  ofClone?: CloneGround;
  /** It goes on from a private record, or from the code that came with one. */
  continuesPrivate?: boolean;
  /** This device is a sandbox, which cannot know whether its owner's clones are private. */
  isSandbox?: boolean;
}

type PrivacyVerdict =
  | { is: "private"; ground: Ground }
  | { is: "plain" }
  /** In clear although the work is private, so it holds the words that were given and nothing else. */
  | { is: "words_only" }
  | { is: "refused" };

export function decidePrivacy(
  { asked, isAutomatic, to, ofClone, continuesPrivate, isSandbox }: PrivacyFacts,
): PrivacyVerdict {
  if (to !== undefined) return { is: "private", ground: "handed" };
  if (isAutomatic) return { is: "private", ground: ofClone ?? "automatic" };
  const ground = ofClone ?? (continuesPrivate ? "continues" : isSandbox ? "sandbox" : undefined);
  if (asked === "public" && ground === "required") return { is: "refused" };
  if (asked === "public") return { is: ground ? "words_only" : "plain" };
  if (asked) return { is: "private", ground: "asked" };
  return ground ? { is: "private", ground } : { is: "plain" };
}

interface ReaderFacts {
  trust: TrustList;
  /** The keys that the default branch's own trust list names, if that branch proposes them as readers. */
  proposed: string[];
  /** Those that a person has accepted in this clone. */
  confirmed: ReadonlySet<string>;
}

/** This person's devices that get their private work, this one first. */
export const ownReaders = (trust: TrustList): string[] => [
  ...new Set([trust.ownKey!, ...[...trust.paired, ...trust.mine].filter((key) => trustOf(trust, key) !== "untrusted")]),
];

/** Whether the record was encrypted without one of them. An earlier release wrote only how many readers it has. */
export function lacksOwnReader(trust: TrustList, { readers = 0, readBy }: RecordSummary): boolean {
  const own = ownReaders(trust);
  return readBy
    ? own.some((key) => !readBy.includes(shortKey(key)))
    : readers !== own.length || trust.unpaired.size > 0;
}

/** The readers, this device first, and the proposed keys that wait for a person's confirmation. */
export function decideReaders(
  { trust, proposed, confirmed }: ReaderFacts,
): { readers: string[]; unconfirmed: string[] } {
  const own = new Set(ownReaders(trust));
  const others = trust.everyKey
    ? []
    : [...new Set(proposed)].filter((key) => !own.has(key) && trustOf(trust, key) === "trusted");
  return {
    readers: [...own, ...others.filter((key) => confirmed.has(key))],
    unconfirmed: others.filter((key) => !confirmed.has(key)),
  };
}

/** A digest of the readers' keys, whatever their order. */
export const audienceOf = (readers: string[]): Promise<string> => h32(readers.toSorted().join());

/**
 * The trusted keys that cannot read what this device sends, and that may well be this person's own. With no pair at all
 * that is any of them. With pairs it is those who have work waiting, or who share a line with this device.
 */
export function keysLeftOut({ graph, lines, trust }: Standpoint, confirmed: ReadonlySet<string>): string[] {
  const isLeftOut = (key: string): boolean =>
    !isOwnDevice(trust, key) && trustOf(trust, key) !== "untrusted" && !trust.teammates.has(key) && !confirmed.has(key);
  const ownLines = [...graph.outline.trees.values()].filter(({ signers }) => signers.has(trust.ownKey!));
  const waiting = [...lines.byId.values()].flatMap(({ live, theirs }) => [...live, ...theirs]).filter(({ completed }) =>
    !completed
  );
  const signers = [...waiting.map(({ key }) => key), ...ownLines.flatMap(({ signers }) => [...signers])];
  return [...new Set([...signers, ...trust.paired.size === 0 ? trust.allowed : []])].filter(isLeftOut);
}
