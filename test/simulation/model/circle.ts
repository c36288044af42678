// Who is who for one device, given the statements that it has heard. A statement has its `kind`, the device that it is
// `by`, and `whom` it is about. None has a time: each only names statements that its maker had heard before.
import { union } from "./words.ts";

const ofKind = (statements, kind) => statements.filter((one) => one.kind === kind);

/** Pairing by hand undoes the removals that the device had heard of, and those of a device that it had shut out. */
const undoes = (pairing, removal) =>
  pairing.whom === removal.whom && pairing.kind === removal.of
  && (pairing.after.has(removal) || isDisregarded(pairing, removal));

const isDisregarded = (pairing, removal) => pairing.shutOut.has(removal.by) && !removal.after.has(pairing);

/** The pairings that count for `root`, if those among `overruling` may undo a removal. */
function pairingsWith(root, statements, overruling) {
  const all = ofKind(statements, "removal").filter((removal) =>
    removal.whom !== root && !overruling.some((one) => undoes(one, removal) && isDisregarded(one, removal))
  );
  const holding = all.filter((removal) => !overruling.some((one) => undoes(one, removal)));
  // What a device said while it was out does not count, even once it is back.
  const outlives = (pairing, removal) =>
    pairing.kind === "device" && removal.keeps.has(pairing.whom)
    || !holding.includes(removal) && pairing.after.has(removal);
  const isVouched = (pairing) =>
    all.every((removal) => removal.whom !== pairing.by || removal.of !== "device" || outlives(pairing, removal));
  const [reached, vouched] = [new Set([root]), []];
  for (const device of reached) {
    for (const one of statements.filter((one) => one.isPairing && one.by === device && one.whom !== root)) {
      if (!isVouched(one)) continue;
      vouched.push(one);
      if (one.kind === "device") reached.add(one.whom);
    }
  }
  const isRemoved = ({ kind, whom }) => holding.some((removal) => removal.whom === whom && removal.of === kind);
  return { vouched, holding, counting: vouched.filter((one) => !isRemoved(one)) };
}

const devicesOf = (pairings) => new Set(ofKind(pairings, "device").map(({ whom }) => whom));

/** Only a device that is in can bring another back. */
function pairingsFor(root, statements) {
  for (let overruling = statements.filter((one) => one.isPairing && one.by === root);;) {
    const found = pairingsWith(root, statements, overruling);
    const devices = devicesOf(found.counting);
    const more = found.vouched.filter((one) => devices.has(one.by) && !overruling.includes(one));
    if (more.length === 0) return found;
    overruling = [...overruling, ...more];
  }
}

/**
 * Gives the other `devices` of the person whose device `root` is, those that have `ever` counted, those that are
 * `removed` by name, and the `pairings` that count. `known` are the devices that counted at some time before.
 */
export function circleOf(root, statements, known = new Set()) {
  const byHand = devicesOf(statements.filter(({ by }) => by === root));
  for (let ever = union(known, byHand);;) {
    const { counting, holding } = pairingsFor(root, statements.filter(({ by }) => by === root || ever.has(by)));
    const devices = devicesOf(counting);
    const removed = new Set(holding.filter(({ of }) => of === "device").map(({ whom }) => whom));
    if ([...devices].every((device) => ever.has(device))) return { devices, ever, removed, pairings: counting };
    ever = union(ever, devices);
  }
}

/** By device, the name of the teammate whose it is. Their devices follow their own statements. */
export function teammatesOf(root, { devices, pairings }, statements) {
  const isOthers = (device) => device !== root && !devices.has(device);
  const theirs = ofKind(pairings, "teammate").filter(({ whom }) => isOthers(whom)).flatMap(({ whom, name }) => {
    const first = { kind: "device", isPairing: true, by: "anyone", whom, after: new Set(), shutOut: new Set() };
    return [...circleOf("anyone", [first, ...statements]).devices].map((device) => [device, name]);
  });
  return new Map(theirs.filter(([device]) => isOthers(device)));
}
