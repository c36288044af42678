// Sorts the code that a checkout has carried or taken, for a new record: what that goes on from, what it must leave
// waiting, and what it names as a backup.
import {
  codeEndingWith,
  codeToContinue,
  endedCode,
  type HeldCode,
  isSetAside,
  isStillThere,
} from "../../core/carry/lifetime.ts";
import { MOST_BACKUPS } from "../../core/codec/content.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { minutesSince } from "../../core/time.ts";
import { backupRef, keepBackups } from "../../host/carry/backups.ts";
import type { CodeState } from "../../host/carry/state-commit.ts";
import { isAncestor } from "../../host/git/repository.ts";
import { changeCheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { namesOfBranch } from "../../workspace/workspace.ts";
import { type Examined, examineHeld, heldState } from "./held.ts";
import { hasCommitsOf } from "./presence.ts";

const MOST_OTHER_BRANCHES = 3;

/** Code of another branch from which this one has grown: what was taken there, and the edits that were saved there. */
export async function grownFrom(workspace: WithStore, { local: { records } }: Snapshot): Promise<Examined[]> {
  const { git, head, standIn } = workspace;
  // The files on disk are another branch's, and say nothing of this one.
  if (standIn) return [];
  const mayHaveMoved = ({ how, record, set_aside }: HeldCode): boolean =>
    how === "taken" || how === "carried" && !set_aside && !!records.get(record)!.isSave && records.get(record)!.dirty;
  const elsewhere = readCheckoutCode(workspace).held
    .filter((one) => records.has(one.record) && !namesOfBranch(workspace).includes(one.branch) && mayHaveMoved(one));
  const examined = await examineHeld(workspace, elsewhere.slice(-MOST_OTHER_BRANCHES), records);
  const hasGrown = await Promise.all(
    examined.map(async ({ held, state, remains }) =>
      !remains.merge && (remains.missing.length === 0
        || isStillThere(held, remains) && !!state.head && !!head && await isAncestor(git, state.head, head))
    ),
  );
  return examined.filter((_, at) => hasGrown[at]);
}

/** For this long the remote keeps code that was stashed or discarded. The checkout that did so has its own backup. */
const BACKUP_MINUTES = 7 * 24 * 60;

export interface Continuing {
  snapshot: Snapshot;
  parent?: RecordSummary;
  /** The record stands for all the code that is here, carried or pushed. */
  replacesCarried: boolean;
  /** It is encrypted, and whether it goes by itself. */
  isPrivate: boolean;
  isAutomatic: boolean;
}

export interface SortedCode {
  continued: string[];
  states: CodeState[];
  /** The records whose code has left the checkout uncommitted, and goes on waiting. */
  setAside: string[];
  /** Those whose code left it in the same way, but is continued, so that no other machine takes it or keeps it. */
  backups: string[];
}

/**
 * The earlier code of this work that needed no take, since the branch had its commits. It waits until a record stands
 * for those commits, because the branch may yet lose them.
 */
async function containedCode(
  workspace: WithStore,
  { snapshot, parent, replacesCarried }: Continuing,
): Promise<string[]> {
  const { held } = readCheckoutCode(workspace);
  const waiting = replacesCarried ? codeEndingWith(snapshot.graph, snapshot.trust, parent) : [];
  const contained: string[] = [];
  for (const { id, code, head } of waiting.filter(({ id }) => !held.some(({ record }) => record === id))) {
    if (await hasCommitsOf(workspace, { ...code, head }, workspace.head)) contained.push(id);
  }
  return contained;
}

export async function sortHeld(workspace: WithStore, continuing: Continuing): Promise<SortedCode> {
  const { snapshot, parent, replacesCarried, isPrivate, isAutomatic } = continuing;
  const { local: { records }, graph, trust } = snapshot;
  const held = readCheckoutCode(workspace).held.filter(({ record }) => records.has(record));
  const candidates = codeToContinue(held, namesOfBranch(workspace), replacesCarried);
  const examined = await examineHeld(workspace, candidates, records);
  const gone = examined.filter(({ held, remains }) => isSetAside(held, remains));
  const isReplaced = ({ held, remains }: Examined): boolean =>
    isPrivate && !remains.merge && (isAutomatic || !!records.get(held.record)!.isSave);
  const ended = gone.some(isReplaced) ? endedCode(graph, trust) : undefined;
  // Edits that went along to another branch have been saved there.
  const discarded = gone.filter(isReplaced).map(({ held }) => held)
    .filter(({ record, set_aside }) => set_aside || !ended!.has(record));
  for (const one of discarded.filter(({ set_aside }) => !set_aside)) {
    await keepBackups(workspace, [[backupRef(one.record), (await heldState(workspace, one))!.work]], workspace.now());
  }
  const setAside = gone.filter((one) => !isReplaced(one)).map(({ held }) => held.record);
  const isAside = (id: string): boolean => setAside.includes(id) || discarded.some(({ record }) => record === id);
  changeCheckoutCode(workspace, ({ held }) => ({
    held: held.map((one) =>
      candidates.some(({ record }) => record === one.record)
        ? { ...one, ...isAside(one.record) ? { set_aside: true } : { set_aside: undefined, merging: undefined } }
        : one
    ),
  }));

  const inherited = isPrivate ? parent?.backups?.filter((id) => !examined.some(({ held }) => held.record === id)) : [];
  const backups = [...inherited ?? [], ...discarded.map(({ record }) => record)].flatMap((id) => records.get(id) ?? [])
    .filter(({ id, publishedAt }) =>
      discarded.some(({ record, set_aside }) => record === id && !set_aside)
      || (minutesSince(publishedAt, workspace.now()) ?? Infinity) < BACKUP_MINUTES
    );
  const branchedFrom = await grownFrom(workspace, snapshot);
  return {
    continued: [
      ...candidates.filter(({ record }) => !setAside.includes(record)),
      ...branchedFrom.map(({ held }) => held),
    ]
      .map(({ record }) => record).concat(await containedCode(workspace, continuing)),
    states: [...examined.filter((one) => !gone.includes(one)), ...branchedFrom].map(({ state }) => state),
    setAside,
    backups: backups.sort(byTime).slice(-MOST_BACKUPS).map(({ id }) => id),
  };
}
