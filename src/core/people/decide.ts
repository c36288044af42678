// The statements that a person makes by pairing or removing.
import type { Roster } from "./roster.ts";
import { type Introduction, isIntroduction, isRemoval, MOST_LISTED, type OwnStatement } from "./statements.ts";

export type Pairing = Pick<Introduction, "kind" | "key" | "name" | "label" | "repository">;

const newest = <T>(items: T[]): T[] => [...new Set(items)].slice(-MOST_LISTED);

/** Pairing by hand overrules every removal of the key that `self` has heard of, and any that a key which is out may sign. */
export function introduction(roster: Roster, self: string, pairing: Pairing, id: string): Omit<Introduction, "by"> {
  const removalsOf = (key: string): string[] =>
    roster.statements.filter(isRemoval).filter((one) => one.key === key).map((one) => one.id);
  const shutOut = [...roster.disowned].filter((key) => key !== pairing.key);
  const { kind, key, name, label, repository } = pairing;
  const undoes = newest([...shutOut, ...removalsOf(key)]);
  return { id, kind, key, name, label, repository, undoes, knows: newest(removalsOf(self)) };
}

/** `keeps` are this person's devices that are to stay, the signer among them. */
export function removal(roster: Roster, { kind, key }: Pairing, keeps: string[], id: string): OwnStatement {
  const knows = roster.statements.filter(isIntroduction).filter((one) => one.key === key).map((one) => one.id);
  return { id, kind: "removal", key, of: kind, keeps: newest(keeps), knows: newest(knows) };
}
