// Removes a device, a sandbox or a teammate, and settles what becomes of those that only a removed device vouched for.
import * as v from "valibot";
import { cited } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import { Failure } from "../../core/failure.ts";
import { endOf, isBare } from "../../core/lineage/offers.ts";
import { readPairCode } from "../../core/pair-code.ts";
import { contactOf, lostBetween, newsOf } from "../../core/people/changes.ts";
import { introduction, removal } from "../../core/people/decide.ts";
import { Contact, describeNews, nameOfContact, News } from "../../core/people/news.ts";
import { type Roster, rosterOf } from "../../core/people/roster.ts";
import type { Introduction, OwnStatement } from "../../core/people/statements.ts";
import { RecordView } from "../../core/record/view.ts";
import { listing, recordRow } from "../../core/record/wording.ts";
import { lines, unpainted } from "../../core/text.ts";
import type { DeviceKey } from "../../host/device.ts";
import { randomHex } from "../../host/files.ts";
import { type Invocation, isYes } from "../../host/invocation.ts";
import { openStore } from "../../workspace/store/open.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { readPeople, viewerOf } from "../../workspace/trust/people.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { refreshOffers } from "../offers/offers.ts";
import { nameOf } from "./device.ts";
import { declare, ifInRepository, keyThatPairs, Pair, pairView } from "./pairs.ts";

export const Removed = v.object({
  removed: Pair,
  /** Present when it is a teammate, who is removed with all their devices. */
  teammate: v.optional(v.string()),
  /** Of those that the removed device paired, the ones that the person chose to keep, and the rest. */
  kept: v.array(Contact),
  dropped: v.array(News),
  /** The unfinished work in the repository at hand whose last record it signed, and which is refused from now on. */
  stranded: v.array(RecordView),
  /** Other devices or teammates are to hear of it. */
  needs_sync: v.boolean(),
});
export type Removed = v.InferOutput<typeof Removed>;

/** `typed` is a name, a code, or the start of a key or a node. A teammate may have been paired by several keys. */
async function meant({ own, paired, theirs, dropped }: Roster, typed: string): Promise<Introduction[]> {
  const name = typed.trim().toLowerCase();
  const read = await readPairCode(name);
  const start = "key" in read ? read.key : name;
  const person = (key: string): Introduction[] => [...paired.values()].filter((one) => one.name === theirs.get(key));
  const all = await Promise.all([
    ...[...own.values(), ...dropped.values()].map(async (one) => ({ ...await pairView(one), means: [one] })),
    ...[...theirs].map(async ([key, name]) => ({ ...await pairView({ key, name }), means: person(key) })),
    ...[...paired.values()].map(async (one) => ({
      ...await pairView(one),
      means: [...paired.values()].filter(({ name }) => name === one.name),
    })),
  ]);
  const labelled = all.filter(({ label }) => deviceName(label).toLowerCase() === name);
  const found = labelled.length > 0
    ? labelled
    : all.filter(({ public_key, node }) =>
      start.length >= 4 && (public_key.startsWith(start) || node.startsWith(start))
    );
  const distinct = new Set(found.map(({ means }) => means[0])).size;
  if (distinct === 1) return found[0].means;
  const cause = distinct > 1
    ? `${distinct} paired devices go by that name.`
    : "No paired device or teammate has that name.";
  throw new Failure("missing", "pair_unknown", `${cause} Give its key, as majordomus pair --list shows it.`);
}

/** Each of the `kept` is paired again by this device. `staying` are the devices that the removal lists. */
function statementsFor(
  roster: Roster,
  self: string,
  gone: Introduction[],
  kept: Introduction[],
  staying: string[],
): OwnStatement[] {
  return [
    ...gone.map((one) => removal(roster, one, [self, ...staying], randomHex(32))),
    ...kept.map((one) => introduction(roster, self, one, randomHex(32))),
  ];
}

/** The roster as it would be. */
function rosterWith({ variables }: Invocation, key: DeviceKey, added: OwnStatement[]): Roster {
  const people = readPeople(variables);
  return rosterOf({ ...people, own: [...people.own, ...added] }, viewerOf(key));
}

async function workLastSignedBy(opened: Workspace, gone: Introduction[]): Promise<RecordView[]> {
  const { lines, merged, view } = await readSnapshot(await openStore(opened));
  const keys = gone.filter(({ kind }) => kind !== "teammate").map(({ key }) => key);
  return [...lines.byId.values()].flatMap((line) => endOf(line) ? [] : line.live)
    .filter((head) => keys.includes(head.key) && !merged?.has(head.id) && !isBare(head)).map(view);
}

const strandedRows = (records: RecordView[], verb: string): string[] =>
  listing(
    `It signed the last of this work, which ${verb} refused too:`,
    records,
    (record) => recordRow(record, unpainted),
  );

/** A thief may have paired any of them, so without an answer none is kept. */
export async function unpair(invocation: Invocation, { device }: { device: string }): Promise<Removed> {
  const { terminal } = invocation;
  const own = await keyThatPairs(invocation);
  const before = rosterWith(invocation, own, []);
  const gone = await meant(before, device);
  const isGone = ({ key }: Introduction): boolean => gone.some((one) => one.key === key);
  const stranded = await ifInRepository(invocation, (workspace) => workLastSignedBy(workspace, gone)) ?? [];
  if (terminal.interactive && stranded.length > 0) {
    terminal.notice(
      lines(
        strandedRows(stranded, "will be"),
        "To keep it, first take it with majordomus arrive --take, then write a handover of your own with majordomus leave --next.",
      ),
    );
    if (!await isYes(terminal, "Remove it now?")) {
      throw new Failure("declined", "not_confirmed", "Nothing was removed.");
    }
  }
  const kept: Introduction[] = [];
  const trial = (): Roster => rosterWith(invocation, own, statementsFor(before, own.publicKey, gone, kept, []));
  for (const one of terminal.interactive ? lostBetween(before, trial()).filter((one) => !isGone(one)) : []) {
    // One that came through a device which has just been kept needs no question.
    if (!lostBetween(before, trial()).includes(one)) continue;
    const news = await newsOf(before, "dropped", one);
    if (await isYes(terminal, `${nameOfContact(news)} was paired on ${nameOf({ label: news.through })}. Keep it?`)) {
      kept.push(one);
    }
  }
  const staying = [...trial().own.values()].filter(({ kind }) => kind === "device").map(({ key }) => key);
  const after = await declare(invocation, own, (roster) => statementsFor(roster, own.publicKey, gone, kept, staying));
  await ifInRepository(invocation, refreshOffers);
  const [first] = gone;
  const isTeammate = first.kind === "teammate";
  return {
    removed: {
      ...await pairView(isTeammate ? { ...first, name: first.label } : first),
      sandbox: first.kind === "sandbox" || undefined,
    },
    teammate: isTeammate ? first.name : undefined,
    stranded,
    kept: await Promise.all(kept.map(contactOf)),
    dropped: await Promise.all(
      lostBetween(before, after).filter((one) => !isGone(one)).map((one) => newsOf(before, "dropped", one)),
    ),
    needs_sync: after.own.size + after.theirs.size + after.dropped.size + after.droppedTeammates.length > 0,
  };
}

export function describeRemoval({ removed, teammate, stranded, kept, dropped, needs_sync }: Removed): string {
  const isDevice = teammate === undefined && !removed.sandbox;
  return lines(
    teammate === undefined
      ? `${nameOf(removed)} is no longer paired. Its records and its code are refused${
        isDevice ? " until you pair it again" : ""
      }.`
      : `${cited(teammate, 64)} is no longer your teammate. They can still read what you have handed to them.`,
    strandedRows(stranded, "is"),
    stranded.length > 0 && "majordomus continuity show ID still prints its words.",
    kept.map((one) => `${nameOfContact(one)} is kept.`),
    dropped.map((news) => describeNews(news)),
    isDevice
      && `If it is lost and on a trust list, run majordomus continuity trust retire ${removed.public_key} in that repository.`,
    needs_sync
      && "Run majordomus sync now, in a repository that your other devices use. They learn of it at their next sync.",
  );
}
