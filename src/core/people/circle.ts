// Which keys one person's statements make theirs. No clock says what came first, so in doubt a key is out: every removal
// holds until a person overrules it, and a removed device vouches only for those that its removal lists.
import { type Introduction, isIntroduction, isRemoval, type Removal, type Statement } from "./statements.ts";

export interface Circle {
  /** The introductions that count, those nearest to the root first. A key may have several. */
  counting: Introduction[];
  /** The removals that hold. */
  removals: Removal[];
}

export const removes = ({ key, of }: Removal, introduction: Introduction): boolean =>
  key === introduction.key && of === introduction.kind;

/** `overruling` are the introductions that may undo a removal. Those that are `vouched` for count unless one holds. */
function circleWith(
  root: string,
  introductions: Introduction[],
  all: Removal[],
  overruling: Introduction[],
): Circle & { vouched: Introduction[] } {
  const undoing = (removal: Removal): Introduction[] => overruling.filter((one) => removes(removal, one));
  // A stolen device can sign any number of removals, so overruling its key covers those to come.
  const valid = all.filter((removal) =>
    !undoing(removal).some(({ id, undoes }) => undoes.includes(removal.by) && !removal.knows.includes(id))
  );
  const removals = valid.filter((removal) => !undoing(removal).some(({ undoes }) => undoes.includes(removal.id)));
  // Pairing a device again does not make good what it said while it was out.
  const outlives = ({ kind, key, knows }: Introduction, removal: Removal): boolean =>
    kind === "device" && removal.keeps.includes(key) || !removals.includes(removal) && knows.includes(removal.id);
  const isVouched = (one: Introduction): boolean =>
    one.by === root
    || valid.every((removal) => removal.key !== one.by || removal.of !== "device" || outlives(one, removal));

  const vouched: Introduction[] = [];
  const reached = new Set([root]);
  for (const signer of reached) {
    for (const one of introductions.filter((one) => one.by === signer && one.key !== root && isVouched(one))) {
      if (one.kind === "device") reached.add(one.key);
      vouched.push(one);
    }
  }
  const counting = vouched.filter((one) => !removals.some((removal) => removes(removal, one)));
  return { counting, removals, vouched };
}

export const devicesIn = ({ counting }: Circle): string[] => [
  ...new Set(counting.filter(({ kind }) => kind === "device").map(({ key }) => key)),
];

/** `root` is trusted outright. Removals count from it and from the `heard` devices, though those be removed themselves. */
export function circleOf(root: string, statements: Statement[], heard: ReadonlySet<string>): Circle {
  const introductions = statements.filter(isIntroduction);
  const removals = statements.filter(isRemoval).filter(({ by, key }) => key !== root && (by === root || heard.has(by)));
  // Only a device that is in can bring another back, so two that are out cannot do that for each other.
  for (let overruling = introductions.filter(({ by }) => by === root);;) {
    const { vouched, ...circle } = circleWith(root, introductions, removals, overruling);
    const members = devicesIn(circle);
    const more = vouched.filter((one) => members.includes(one.by) && !overruling.includes(one));
    if (more.length === 0) return circle;
    overruling = [...overruling, ...more];
  }
}
