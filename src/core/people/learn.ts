// Takes in what other devices have said.
import { devicesIn } from "./circle.ts";
import { OWN_CIRCLE, type Roster, rosterOf, type Viewer } from "./roster.ts";
import { isAnswer, type People, type SignedStatement } from "./statements.ts";

/** A stolen device can sign without end. */
const MOST_OF_A_SIGNER = 500;

/** The same, with every device that counts now among those that have been heard. */
export function withHeard(people: People, viewer: Viewer): People {
  const { circle, teammates } = rosterOf(people, viewer);
  const heard = { ...people.heard };
  const circles = [[OWN_CIRCLE, circle] as const, ...teammates.map(({ roots, circle }) => [roots[0], circle] as const)];
  for (const [name, one] of circles) heard[name] = [...new Set([...heard[name] ?? [], ...devicesIn(one)])];
  return { ...people, heard };
}

/** A sandbox may answer for its owner, and may say nothing else. */
function isOfUse(statement: SignedStatement, people: People, { own, theirs }: Roster, viewer: Viewer): boolean {
  const { by, id } = statement;
  if (by === viewer.key && people.own.some((one) => one.id === id)) return false;
  if (isAnswer(statement)) return by === viewer.key || own.has(by) || theirs.has(by);
  return (by === viewer.key ? !viewer.sandbox : Object.values(people.heard).some((keys) => keys.includes(by)))
    && people.others.filter((one) => one.by === by && !isAnswer(one)).length < MOST_OF_A_SIGNER;
}

/**
 * `people` with those of `offered` that `isGenuine`, and whose signers count or once did. It goes one step of
 * introduction at a time, so a removal is known before the devices that it keeps out are heard.
 */
export async function learn(
  before: People,
  viewer: Viewer,
  offered: SignedStatement[],
  isGenuine: (statement: SignedStatement) => Promise<boolean>,
): Promise<People> {
  const known = new Set(before.others.map(({ signature }) => signature));
  const open = new Set(offered);
  for (let people = before;;) {
    people = { ...withHeard(people, viewer), others: [...people.others] };
    const [roster, count] = [rosterOf(people, viewer), known.size];
    for (const statement of open) {
      if (known.has(statement.signature) || !isOfUse(statement, people, roster, viewer)) continue;
      open.delete(statement);
      if (!await isGenuine(statement)) continue;
      known.add(statement.signature);
      people.others.push(statement);
    }
    if (known.size === count) return people;
  }
}
