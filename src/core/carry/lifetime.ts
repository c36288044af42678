// How long carried code is kept, and whose work continues it. Records alone decide that, so every clone agrees.
import type { Graph } from "../lineage/graph.ts";
import { seriesOf } from "../lineage/series.ts";
import { answerTo, isHandedToMe, shortKey } from "../people/handed.ts";
import { byTime, isReadable, type RecordSummary } from "../record/summary.ts";
import { hasPairs, isOwnDevice, isSomeoneElses, isVouchedFor, type TrustList, trustOf } from "../trust.ts";

type Records = Graph<RecordSummary>;

/** Code that a checkout has had in its working tree. */
export interface HeldCode {
  record: string;
  branch: string;
  /** The commit that holds its files. */
  state: string;
  how: "carried" | "taking" | "taken";
  /** When its take began, until that is finished. */
  since?: string;
  /** It has been found to be set aside, as `isSetAside` means that. */
  set_aside?: boolean;
  /** Its take stopped in a merge, which is not known to have been committed. */
  merging?: boolean;
  /** A take of another branch removed it from the checkout. Nobody gave it up, so it waits to be taken again. */
  parked?: boolean;
}

/** What has become of held code in its checkout. */
export interface Remains {
  /** The paths that it changed, and that are now as they were before it. */
  missing: string[];
  /** The paths that stashes have taken since it was published. */
  stashed: ReadonlySet<string>;
  /** None of its edits is left. */
  isWhollyGone: boolean;
  isClean: boolean;
  /**
   * Its edits to tracked files are among the missing, and only untracked files are left, as after `git reset --hard`.
   */
  isReset: boolean;
  hasNewCommit: boolean;
  /** The merge in which its take stopped, for as long as the branch lacks its commits. */
  merge?: "open" | "aborted";
}

/**
 * Whether held code has left the checkout without becoming part of later work, as by a stash or a reset. A later record
 * must then not end it, since the remote may have its last copy. One edit that was undone in the course of the work is
 * not meant. Code that was carried from here and never taken has no other holder, so less is needed to keep it.
 */
export function isSetAside({ how, set_aside }: HeldCode, remains: Remains): boolean {
  const { missing, stashed, isWhollyGone, isClean, isReset, hasNewCommit } = remains;
  if (remains.merge) return true;
  if (missing.length === 0) return false;
  const wasDiscarded = isClean && !hasNewCommit;
  const wasStashed = missing.some((path) => stashed.has(path));
  if (set_aside || wasDiscarded || wasStashed) return true;
  const wasReset = isReset && !hasNewCommit;
  return how === "carried" && (isWhollyGone || wasReset);
}

/** Whether held code is still in its checkout, though the work may have gone on from it. */
export const isStillThere = (held: HeldCode, remains: Remains): boolean =>
  remains.merge
    ? remains.merge === "open"
    : remains.missing.length === 0 || !remains.isWhollyGone && !isSetAside(held, remains);

/**
 * What a checkout sent away or took, and `continued` went on from. Code that it has since replaced is the last resort.
 */
export function sentCode(
  { held, replaced }: Record<"held" | "replaced", HeldCode[]>,
  continued: readonly string[] = [],
): HeldCode[] {
  const isContinued = ({ record }: HeldCode): boolean => continued.includes(record);
  return held.some(isContinued) ? held.filter(isContinued) : replaced.filter(isContinued).slice(0, 1);
}

/** The records whose code has been in this checkout in full. One with an unfinished take does not count. */
export function hadWhole(held: HeldCode[]): Set<string> {
  const had = new Set(held.map(({ record }) => record));
  for (const { record, how } of held) if (how === "taking") had.delete(record);
  return had;
}

/** Marks the record's code as taken. Code that this checkout carried stays `carried`, since no other has taken it. */
export function afterTaking(held: HeldCode[], record: string, merging?: true): HeldCode[] {
  const [first] = held.filter((one) => one.record === record);
  const others = held.filter((one) => one.record !== record);
  return first
    ? [...others, { ...first, since: undefined, merging, how: first.how === "carried" ? "carried" : "taken" }]
    : others;
}

/**
 * Whether the signer's code may be taken without naming its record, and their records may end another signer's code.
 */
export function isFamiliar(trust: TrustList, key: string): boolean {
  return hasPairs(trust) ? isVouchedFor(trust, trust.allowed, key) : trustOf(trust, key) !== "untrusted";
}

/** Whether a record signed by `key` may end the code of `earlier`. Nobody else ends what is meant for this person. */
function mayEnd(trust: TrustList, key: string, earlier: RecordSummary): boolean {
  if (isOwnDevice(trust, key)) return true;
  if (isHandedToMe(trust, earlier) || earlier.readBy?.includes(shortKey(key)) === false) return false;
  const isKept = isSomeoneElses(trust, key) && isOwnDevice(trust, earlier.key) && !earlier.to;
  return !isKept && (key === earlier.key || isFamiliar(trust, key));
}

/** What a remote holds, or will once the push in hand has succeeded. */
export interface Delivered {
  record(id: string): boolean;
  code(id: string): boolean;
}

export const EVERYTHING: Delivered = { record: () => true, code: () => true };

/** The records that are held and whose code `later` names. A serial names its signer's saves up to that one. */
function continuedBy(graph: Records, { key, continuesCode = [] }: RecordSummary): RecordSummary[] {
  return continuesCode.flatMap((name) =>
    graph.records.get(name) ?? graph.series(key, name).filter(({ serial, isSave }) => isSave && serial! <= name)
  );
}

const allOf = ({ records }: Records): RecordSummary[] => [...records.values()];

const onLine = (graph: Records, line: string): RecordSummary[] => graph.outline.trees.get(line)!.records;

const withCode = (graph: Records): readonly RecordSummary[] =>
  graph.once("with code", () => allOf(graph).filter(({ code }) => code));

/** The records with code that any of `later` continues. One sync asks this many times, of a year of work. */
function withCodeBefore(graph: Records, later: RecordSummary[]): readonly RecordSummary[] {
  return graph.once(`with code before ${later.map(({ id }) => id)}`, () => {
    const lines = new Set(withCode(graph).map(({ line }) => line));
    const before = graph.before(later.filter(({ line }) => lines.has(line)));
    return [...before].map((id) => graph.records.get(id)!).filter(({ code }) => code);
  });
}

/**
 * The records whose code is no longer needed: it was taken or carried again, or its work is done. Newer code ends the
 * older only once it is `delivered` itself, so that the remote is never left with neither.
 */
export function endedCode(graph: Records, trust: TrustList, delivered = EVERYTHING): Set<string> {
  const ended = new Set<string>();
  if (withCode(graph).length === 0) return ended;
  const speaking = graph.once(
    "ending or continuing",
    () => allOf(graph).filter((one) => one.completed || one.continuesCode),
  )
    .filter(({ id, key }) => trustOf(trust, key) !== "untrusted" && delivered.record(id));
  const ends = speaking.filter(({ completed }) => completed);
  for (const signer of new Set(ends.map(({ key }) => key))) {
    for (const earlier of withCodeBefore(graph, ends.filter(({ key }) => key === signer))) {
      if (mayEnd(trust, signer, earlier)) ended.add(earlier.id);
    }
  }

  const speakers = new Set(speaking);
  const due = new Set(speaking.filter(({ id, code }) => !code || delivered.code(id) || ended.has(id)));
  for (const later of due) {
    for (const earlier of continuedBy(graph, later)) {
      const isItsWork = earlier.key === later.key || earlier.line === later.line;
      if (!isItsWork || !mayEnd(trust, later.key, earlier)) continue;
      ended.add(earlier.id);
      if (speakers.has(earlier)) due.add(earlier);
    }
  }
  return ended;
}

/** Whether it is private work of a signer who is not known as this person's. Its code is not this clone's to remove. */
export const isHiddenFromMe = (trust: TrustList, record: RecordSummary): boolean =>
  !isReadable(record) && !isOwnDevice(trust, record.key);

/**
 * Whether another person may still want code that has ended for this one: its owner, or the teammate to whom it was
 * handed. That teammate removes it, unless they decline it or its sender takes it back.
 */
function isWantedByOthers(graph: Records, trust: TrustList, record: RecordSummary): boolean {
  if (record.scope !== "handed") {
    return !isOwnDevice(trust, record.key) && (hasPairs(trust) || !!record.isCodeKept || !isReadable(record));
  }
  if (isHandedToMe(trust, record)) return false;
  if (!isOwnDevice(trust, record.key)) return true;
  const answer = answerTo(trust, record);
  const takesBack = (later: RecordSummary): boolean =>
    (later.scope === "handed" || !!later.completed && answer === "waiting")
    && graph.reaches(graph.parentOf(later), record.id);
  return answer !== "declined"
    && !onLine(graph, record.line).some((later) => trustOf(trust, later.key) !== "untrusted" && takesBack(later));
}

/**
 * The ended code, less what someone else may want and what the newest record of some work names as a backup. This is
 * what may be removed.
 */
export function spentCode(graph: Records, trust: TrustList, delivered = EVERYTHING): Set<string> {
  const counts = ({ key }: RecordSummary): boolean => trustOf(trust, key) !== "untrusted";
  const spent = new Set(
    [...endedCode(graph, trust, delivered)].filter((id) => !isWantedByOthers(graph, trust, graph.records.get(id)!)),
  );
  const keeping = graph.once("with backups", () => allOf(graph).filter(({ backups }) => backups)).filter(counts);
  const counted = [...new Set(keeping.map(({ line }) => line))].flatMap((line) => onLine(graph, line)).filter(counts);
  const continued = new Set<string>();
  for (const record of counted) if (delivered.record(record.id)) graph.collect(graph.parentOf(record), continued);
  for (const { id, backups = [] } of counted) for (const kept of continued.has(id) ? [] : backups) spent.delete(kept);
  return spent;
}

/** The records whose code nobody has taken, the newest first. */
export function waitingCode(graph: Records, trust: TrustList): RecordSummary[] {
  const ended = endedCode(graph, trust);
  return withCode(graph).filter(({ id, key }) => !ended.has(id) && trustOf(trust, key) !== "untrusted")
    .sort((a, b) => byTime(b, a));
}

/** The records whose code would end, though nobody has taken it, if the work ended after `last`. */
export function codeEndingWith(graph: Records, trust: TrustList, last: RecordSummary | undefined): RecordSummary[] {
  const carrying = graph.wayBack(last).filter(({ code }) => code);
  const ended = carrying.length > 0 ? endedCode(graph, trust) : undefined;
  return carrying.filter(({ id }) => !ended!.has(id));
}

/** The records whose code went into the work of `record`, over any number of hops, and those with the same code. */
export function codeContinuedBy(graph: Records, record: RecordSummary): Set<string> {
  const { records } = graph;
  const named = (later: RecordSummary | undefined): string[] => {
    if (!later) return [];
    // A save of a clean checkout has no code for `later` to name, but it did put an end to the edits before it.
    const parent = graph.parentOf(later);
    const clean = parent?.isSave && !parent.code && !parent.dirty && parent.continuesCode ? [parent.id] : [];
    return [...later.continuesCode ?? [], ...continuedBy(graph, later).map(({ id }) => id), ...clean];
  };
  const found = new Set(named(record));
  if (found.size === 0) return found;
  for (const id of found) for (const earlier of named(records.get(id))) found.add(earlier);
  const digests = new Set([...found].map((id) => records.get(id)?.code?.digest));
  for (const { id, code } of records.values()) if (code && id !== record.id && digests.has(code.digest)) found.add(id);
  return found;
}

/**
 * `ids`, after all that those went on from which a reader could not find from `parent`. A record that stays on another
 * remote, or is never sent, must not hide whose code it continued. Nor must one of the `passing` saves, which this clone
 * made and will remove. Those go by the newest serial of each series, which stands for the earlier ones too.
 */
export function withUnseenCode(
  graph: Records,
  parent: RecordSummary | undefined,
  ids: string[],
  passing: ReadonlySet<string> = new Set(),
): string[] {
  const seen = ids.length > 0 ? graph.collect(parent) : new Set();
  const all = new Set(ids.toReversed());
  for (const id of all) {
    const isHidden = !seen.has(id) || passing.has(id);
    for (const earlier of isHidden && graph.records.get(id)?.continuesCode?.toReversed() || []) all.add(earlier);
  }
  const names = [...new Set([...all].map((id) => passing.has(id) ? graph.records.get(id)!.serial! : id))];
  return names.filter((name) => !names.some((other) => seriesOf(other) === seriesOf(name) && other > name)).reverse();
}

/**
 * What a new record of this branch says that it continues. Words alone replace code that was carried from here only
 * once all of it is pushed.
 */
export function codeToContinue(held: HeldCode[], names: string[], replacesCarried: boolean): HeldCode[] {
  return held.filter(({ branch, how }) =>
    names.includes(branch) && (how === "taken" || replacesCarried && how === "carried")
  );
}

/**
 * The record whose code goes with the words of `head`: itself, or the nearest before it whose code still waits. Code
 * that its own signer has since committed is not meant, though naming its record still takes it.
 */
export function codeFor(graph: Records, waiting: RecordSummary[], head: RecordSummary): RecordSummary | undefined {
  const open = new Set(waiting.map(({ id }) => id));
  const way = graph.wayBack(head);
  const at = way.findIndex(({ id }) => open.has(id));
  const found = way[at];
  const isCommitted = found
    && way.slice(0, at).some(({ key, dirty, head }) => key === found.key && !dirty && head !== found.head);
  return found && !isCommitted ? found : head.code && head;
}
