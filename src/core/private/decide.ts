// Decides whether a new record is private, and who can read it.
import { h32 } from "../crypto/digest.ts";
import { type TrustList, trustOf } from "../trust.ts";

export interface PrivacyFacts {
  /** The flag that was given, if any. */
  asked?: "private" | "public";
  /** This person's own setting. */
  isPreferred: boolean;
  /** The default branch's setting. */
  isRequired: boolean;
  /** It goes on from private work: the branch's position, its task, or an earlier `--private` there. */
  continuesPrivate: boolean;
}

/** Only a flag goes public against the other facts, and not even that where the repository requires privacy. */
export function decidePrivacy(
  { asked, isPreferred, isRequired, continuesPrivate }: PrivacyFacts,
): "private" | "public" | "refused" {
  if (asked === "public") return isRequired ? "refused" : "public";
  return asked || isPreferred || isRequired || continuesPrivate ? "private" : "public";
}

export interface ReaderFacts {
  trust: TrustList;
  /** The keys that the default branch's own trust list names, if that branch proposes them as readers. */
  proposed: string[];
  /** Those that a person has accepted in this clone. */
  confirmed: ReadonlySet<string>;
}

/** The readers, this device first, and the proposed keys that wait for a person's confirmation. */
export function decideReaders(
  { trust, proposed, confirmed }: ReaderFacts,
): { readers: string[]; unconfirmed: string[] } {
  const own = new Set([trust.ownKey!, ...[...trust.paired].filter((key) => !trust.retired.has(key))]);
  const others = trust.everyKey
    ? []
    : [...new Set(proposed)].filter((key) => !own.has(key) && trustOf(trust, key) === "trusted");
  return {
    readers: [...own, ...others.filter((key) => confirmed.has(key))],
    unconfirmed: others.filter((key) => !confirmed.has(key)),
  };
}

/** The same for the same readers in any order. */
export const audienceOf = (readers: string[]): Promise<string> => h32(readers.toSorted().join());
