// Finds the news between two rosters.
import { h32 } from "../crypto/digest.ts";
import { fromHex } from "../crypto/hex.ts";
import { pairCode } from "../pair-code.ts";
import type { Contact, News } from "./news.ts";
import type { Roster } from "./roster.ts";
import { type Introduction, isIntroduction } from "./statements.ts";

/** A device that nobody has named goes by the start of its node. */
const labelOf = async (key: string, name?: string): Promise<string> => name ?? (await h32(fromHex(key))).slice(0, 8);

export async function contactOf({ kind, key, name, label }: Introduction): Promise<Contact> {
  const code = await pairCode({ key, label: kind === "teammate" ? label : name });
  return { role: kind, public_key: key, name: await labelOf(key, name), code };
}

/** The introductions that count in `before` and not in `after`. */
export function lostBetween(before: Roster, after: Roster): Introduction[] {
  const isLost = ({ key }: Introduction): boolean => !after.own.has(key) && !after.paired.has(key);
  return [...before.own.values(), ...before.paired.values()].filter(isLost);
}

export async function newsOf(roster: Roster, what: News["what"], about: Introduction, by = about.by): Promise<News> {
  const signer = roster.own.get(by) ?? roster.statements.filter(isIntroduction).find(({ key }) => key === by);
  return { what, ...await contactOf(about), through: await labelOf(by, signer?.name) };
}

/** The devices that have removed the one through which they knew `self`, and have not kept `self`. */
function leftOutBy({ circle, own, statements }: Roster, self: string | undefined): [Introduction, by: string][] {
  const mine = statements.filter(isIntroduction).filter(({ kind, key }) => kind === "device" && key === self);
  if (mine.some(({ by }) => own.has(by))) return [];
  return circle.removals.filter(({ by, keeps }) => own.has(by) && !keeps.includes(self!))
    .flatMap(({ by, key }) =>
      mine.filter((one) => one.by === key).slice(0, 1).map((one): [Introduction, string] => [one, by])
    );
}

export function newsBetween(before: Roster, after: Roster, self?: string): Promise<News[]> {
  const lost = lostBetween(before, after);
  const refused = [...after.dropped.values()].filter(({ key }) => !before.own.has(key) && !before.dropped.has(key));
  return Promise.all([
    ...lost.map((one) => {
      const removal = after.circle.removals.find(({ key, of }) => key === one.key && of === one.kind);
      return newsOf(after, removal ? "removed" : "dropped", one, removal?.by);
    }),
    ...lostBetween(after, before).map((one) => newsOf(after, "joined", one)),
    ...leftOutBy(after, self).slice(leftOutBy(before, self).length).map(([one, by]) =>
      newsOf(after, "left_out", one, by)
    ),
    ...refused.map((one) => newsOf(after, "dropped", one)),
  ]);
}
