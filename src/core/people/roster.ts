// Who is who for one device: this person's devices and sandboxes, and each teammate's devices.
import { type Circle, circleOf, devicesIn, removes } from "./circle.ts";
import { type Answer, type Introduction, isAnswer, isIntroduction, type People, type Statement } from "./statements.ts";

/** The device whose view it is. */
export interface Viewer {
  /** Absent where nothing that another device has said is known. */
  key?: string;
  /** Set when it is a sandbox, which knows the device that made it and learns the rest from that one. */
  sandbox?: { maker: string; repository: string };
  /** The repository at hand. Outside one, every sandbox is listed. */
  repository?: string;
}

export interface Teammate {
  name: string;
  /** The keys by which they were paired. */
  roots: string[];
  circle: Circle;
}

export interface Roster {
  /** By key, the introduction by which each of this person's other devices and sandboxes counts. */
  own: Map<string, Introduction>;
  /** The same for the keys by which teammates were paired. */
  paired: Map<string, Introduction>;
  teammates: Teammate[];
  /** By key, the name of the teammate whose device or sandbox it is. */
  theirs: Map<string, string>;
  /** By key, the label of each of those devices, this person's and their teammates', if it has one. */
  labels: Map<string, string | undefined>;
  /** This person's former devices and sandboxes: those that were removed, or that only a removed one vouched for. */
  former: Set<string>;
  /** By key, the introductions of devices that count no longer, or never did, and that nobody has removed by name. */
  dropped: Map<string, Introduction>;
  /** The devices of teammates who count no longer, or never did, because a removed device paired them. */
  droppedTeammates: string[];
  /** Keys that are known not to count here: the former, the dropped, teammates' too, and other repositories' sandboxes. */
  disowned: Set<string>;
  circle: Circle;
  answers: Answer[];
  /** Every statement, with this device's own under its key. */
  statements: Statement[];
}

export const OWN_CIRCLE = "";

/** Stands for whoever trusts a circle's first keys without being one of that circle. */
const OUTSIDE = "outside";

const asRoot = (introduction: Introduction): Introduction => (
  { ...introduction, kind: "device", by: OUTSIDE, name: introduction.label }
);

/** By key. A name is taken from the nearest signer, and from the last of that signer's introductions. */
function byKey(introductions: Introduction[]): Map<string, Introduction> {
  const found = new Map<string, Introduction>();
  for (const one of introductions) if ((found.get(one.key)?.by ?? one.by) === one.by) found.set(one.key, one);
  return found;
}

function ownCircle({ heard }: People, statements: Statement[], self: string, { sandbox, repository }: Viewer): Circle {
  const known = heard[OWN_CIRCLE] ?? [];
  if (!sandbox) {
    const byHand = statements.filter(isIntroduction).filter(({ by, kind }) => by === self && kind === "device");
    return circleOf(self, statements, new Set([...known, ...byHand.map(({ key }) => key)]));
  }
  const maker: Introduction = { kind: "device", id: "", by: OUTSIDE, key: sandbox.maker, undoes: [], knows: [] };
  const isAtHome = (repository ?? sandbox.repository) === sandbox.repository;
  const label = statements.filter(isIntroduction).find(({ by, key }) => by === maker.key && key === self)?.label;
  return circleOf(
    OUTSIDE,
    isAtHome ? [{ ...maker, name: label }, ...statements] : [],
    new Set([...known, sandbox.maker]),
  );
}

function teammatesOf({ heard }: People, statements: Statement[], paired: Introduction[]): Teammate[] {
  const names = byKey(paired);
  return [...new Set([...names.values()].map(({ name = "" }) => name))].map((name) => {
    const first = paired.filter(({ key }) => (names.get(key)!.name ?? "") === name);
    const roots = [...new Set(first.map(({ key }) => key))];
    const known = new Set(roots.flatMap((root) => [root, ...heard[root] ?? []]));
    return { name, roots, circle: circleOf(OUTSIDE, [...first.map(asRoot), ...statements], known) };
  });
}

function devicesOfTeammates(
  teammates: Teammate[],
  paired: ReadonlyMap<string, unknown>,
  mayBeTheirs: (introduction: Introduction) => boolean,
): Map<string, string> {
  const theirs = new Map<string, string>();
  for (const { name, roots, circle } of teammates) {
    for (const { key } of circle.counting.filter(mayBeTheirs)) {
      // One teammate cannot claim the key by which another was paired.
      if (!theirs.has(key) && (roots.includes(key) || !paired.has(key))) theirs.set(key, name);
    }
  }
  return theirs;
}

/** Sorts the keys that this person's devices have paired at some time, and that are `isOut` now. */
function keysThatAreOut(
  { heard }: People,
  { statements, circle }: Pick<Roster, "statements" | "circle">,
  self: string,
  isOut: (key: string) => boolean,
): Pick<Roster, "former" | "droppedTeammates" | "disowned"> & { dropped: Introduction[] } {
  const once = heard[OWN_CIRCLE] ?? [];
  const speakers = new Set([self, ...once, ...devicesIn(circle)]);
  const all = statements.filter(isIntroduction).filter(({ by }) => speakers.has(by));
  const isRemoved = (one: Introduction): boolean => circle.removals.some((removal) => removes(removal, one));
  const own = all.filter(({ kind, key }) => kind !== "teammate" && isOut(key));
  const pairings = all.filter(({ kind }) => kind === "teammate");
  const devicesOf = ({ key }: Introduction): string[] => [key, ...heard[key] ?? []].filter(isOut);
  const isDropped = (one: Introduction): boolean =>
    !isRemoved(one) && !circle.counting.some(({ key }) => key === one.key);
  return {
    former: new Set([...own.filter(isRemoved).map(({ key }) => key), ...once.filter(isOut)]),
    dropped: own.filter((one) => !isRemoved(one)),
    droppedTeammates: pairings.filter(isDropped).flatMap(devicesOf),
    disowned: new Set([...own.map(({ key }) => key), ...pairings.flatMap(devicesOf)]),
  };
}

export function rosterOf(people: People, viewer: Viewer): Roster {
  const { key: self = "", repository } = viewer;
  const statements = [...people.own.map((one) => ({ ...one, by: self })), ...people.others];
  const circle = ownCircle(people, statements, self, viewer);
  const isHere = (one: Introduction): boolean =>
    one.kind === "device" || one.kind === "sandbox" && (repository ?? one.repository) === one.repository;
  const own = byKey(circle.counting.filter((one) => isHere(one) && one.key !== self));
  const isOthers = (key: string): boolean => key !== self && !own.has(key);
  const pairings = circle.counting.filter(({ kind, key }) => kind === "teammate" && isOthers(key));
  const paired = byKey(pairings);
  const teammates = teammatesOf(people, statements, pairings);
  const theirs = devicesOfTeammates(teammates, paired, (one) => isHere(one) && isOthers(one.key));
  const out = keysThatAreOut(people, { statements, circle }, self, (key) => isOthers(key) && !theirs.has(key));
  const named = [...teammates.flatMap(({ circle }) => [...byKey(circle.counting).values()]), ...own.values()];
  return {
    ...{ own, paired, teammates, theirs, circle, statements },
    ...out,
    dropped: byKey(out.dropped.filter(isHere)),
    labels: new Map(named.map(({ key, name }) => [key, name])),
    answers: statements.filter(isAnswer),
  };
}
