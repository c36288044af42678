// The steps of publishing that are about code: whether any goes, what the record says of it, and keeping it to send.
import { relative, resolve, sep } from "node:path";
import type { HeldCode } from "../../core/carry/lifetime.ts";
import type { CodeMark, RecordContent } from "../../core/codec/content.ts";
import { Failure } from "../../core/failure.ts";
import type { Problem } from "../../core/handover/problems.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { rememberInline, rememberParts } from "../../host/carry/known-parts.ts";
import { keepPayload } from "../../host/carry/payload.ts";
import { heldRef, localCode, setRefs, unsentRef, withCodeLock, workRef } from "../../host/carry/refs.ts";
import { realPath } from "../../host/files.ts";
import { isSwitchedOn, sendsCode } from "../../host/settings/personal.ts";
import { unpushedCommits } from "../../host/store/remote-tips.ts";
import { changeCheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import { readExclusions, saveExclusions } from "../../workspace/state/exclusions.ts";
import { codeRemote } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { namesOfBranch, type Workspace } from "../../workspace/workspace.ts";
import { type Continuing, type SortedCode, sortHeld } from "./continued.ts";
import { releaseHeld } from "./held.ts";
import type { PackedCode } from "./pack.ts";
import { hasAllStayed } from "./results.ts";

export interface CarryInput {
  carry?: boolean;
  no_carry?: boolean;
  exclude?: string[];
}

/** What a publication is to do about code. */
export interface CarryIntent {
  /** `usual` comes from this person's setting, and `asked` from the flag. */
  wish: "none" | "usual" | "asked";
  /** For each `--exclude`, the paths from the top that it may mean. */
  exclude: string[][];
}

/** Messages name paths from the top, and a shell completes them from where it is. Either is understood. */
function fromTop({ directory, top }: Workspace, typed: string): string[] {
  const inside = (from: string): string => relative(top, resolve(from, typed)).split(sep).join("/");
  return [...new Set([inside(realPath(directory)), inside(top)])];
}

export function readCarryIntent(workspace: Workspace, { carry, no_carry, exclude = [] }: CarryInput): CarryIntent {
  if (carry && no_carry) throw new Failure("usage", "usage", "Pass --carry or --no-carry, not both.");
  const isUsual = !no_carry && carry === undefined && sendsCode(workspace.config);
  const wish = carry ? "asked" : isUsual ? "usual" : "none";
  if (exclude.length > 0 && wish === "none") {
    throw new Failure("usage", "usage", "--exclude is for carried code. Pass --carry too.");
  }
  return { wish, exclude: exclude.map((path) => fromTop(workspace, path)) };
}

/** Even if this carry never happens, a later one that is given no flags must leave these out. */
export async function rememberExclusions(workspace: Workspace, { exclude }: CarryIntent): Promise<void> {
  if (exclude.length === 0) return;
  const add = (): void => saveExclusions(workspace, [...readExclusions(workspace), ...exclude.flat()]);
  await workspace.state.locked("continuity", add);
}

/** Whether a record's code has yet to reach the remote that it was left for. */
export async function isCodeUnsent(workspace: Workspace, id: string, leftFor?: string): Promise<boolean> {
  return (await localCode(workspace)).some(({ ref }) => ref === unsentRef(id, leftFor));
}

export interface PreparedCode extends Partial<PackedCode> {
  mark: CodeMark;
  problems: Problem[];
  /** The records whose code has left the checkout uncommitted, and so goes on waiting. */
  setAside?: string[];
  /** Those that the record names as backups. */
  backups?: string[];
  /** The record stands for all the code that is here, carried or pushed. */
  replacesCarried?: boolean;
}

interface Publishing extends Pick<Continuing, "snapshot" | "parent" | "isAutomatic"> {
  leftFor?: string;
  /** The record ends its work, so code goes only if a flag says so. */
  isLast: boolean;
  readers?: string[];
}

/** Whether code was carried from this branch, and all that is here now has been committed and pushed. */
async function hasPushedAll(workspace: Workspace): Promise<boolean> {
  const isCarried = ({ how, branch }: HeldCode): boolean =>
    how === "carried" && namesOfBranch(workspace).includes(branch);
  if (!readCheckoutCode(workspace).held.some(isCarried) || (await workspace.changes.inStatus()).length > 0) {
    return false;
  }
  const remote = codeRemote(workspace.config, workspace.branch);
  return remote !== undefined && await unpushedCommits(workspace, [remote]) === 0;
}

/** Packs the code if any is to go. The caller holds the `continuity` lock, here and for each function below. */
export async function prepareCode(
  workspace: WithStore,
  { wish, exclude: typed }: CarryIntent,
  { leftFor, isLast, readers, ...publishing }: Publishing,
): Promise<PreparedCode> {
  const carries = wish === "asked" || wish === "usual" && !isLast;
  // A stopped rebase has commits still to replay, which only the earlier code holds.
  const replacesCarried = !workspace.rebasedFrom && (carries || await hasPushedAll(workspace));
  const sort = async (replacesCarried: boolean): Promise<SortedCode> => {
    const sorted = await sortHeld(workspace, { ...publishing, replacesCarried, isPrivate: readers !== undefined });
    return isLast ? { ...sorted, setAside: [], backups: [] } : sorted;
  };
  const withoutPayload = async (replacesCarried: boolean): Promise<PreparedCode> => {
    const { continued, setAside, backups } = await sort(replacesCarried);
    return { mark: { continuesCode: continued }, problems: [], setAside, backups, replacesCarried };
  };
  if (!carries) return withoutPayload(replacesCarried);
  const { continued: continuesCode, states, setAside, backups } = await sort(replacesCarried);
  const remembered = wish === "asked" ? [] : readExclusions(workspace);
  const { packCode } = await import("./pack.ts");
  const leavesBehind = wish === "usual" && isSwitchedOn(workspace.config, "autoSync");
  const found = await packCode(workspace, { typed, remembered, held: states, leftFor, readers, leavesBehind });
  if ("problems" in found) return { ...found, mark: {} };
  saveExclusions(workspace, [...remembered, ...typed.flat()]);
  // No code goes, so the record must not end what was carried before.
  if (hasAllStayed(found.result)) return { ...found, ...await withoutPayload(false) };
  return {
    ...found,
    problems: [],
    mark: { code: found.packed?.code, continuesCode },
    setAside,
    backups,
    replacesCarried,
  };
}

/** Whether the record `id` already says all that a new one would of the code. If so, its code is sent again. */
export async function repeatCode(
  workspace: Workspace,
  { mark, packed, result }: PreparedCode,
  earlier: { id: string; record: RecordContent; leftFor?: string },
): Promise<boolean> {
  const { id, record, leftFor } = earlier;
  if (!packed) {
    return !(result && record.code) && (mark.continuesCode ?? []).every((one) => record.continuesCode?.includes(one));
  }
  const isSame = readCheckoutCode(workspace).held.some(({ record, state }) => record === id && state === packed.state);
  const kept = isSame && (await localCode(workspace)).find(({ ref }) => ref === workRef(id));
  if (kept) await setRefs(workspace, [[unsentRef(id, leftFor), kept.commit]]);
  return !!kept;
}

/** Keeps the code and then runs `storeRecord`, so that no sync can find the record without its code. */
export function keepCode<T>(
  workspace: Workspace,
  { packed }: PreparedCode,
  { record, leftFor }: { record: string; leftFor?: string },
  storeRecord: () => Promise<T>,
): Promise<T> {
  if (!packed) return storeRecord();
  const carried: HeldCode = { record, branch: workspace.stateKey, state: packed.state, how: "carried" };
  return withCodeLock(workspace, async () => {
    await keepPayload(workspace, packed.payload, [workRef(record), unsentRef(record, leftFor), heldRef(record)]);
    if (packed.split) {
      rememberParts(workspace, packed.split.added);
      rememberInline(workspace, packed.split.inline);
    }
    changeCheckoutCode(workspace, ({ held }) => ({ held: [...held, carried] }));
    return storeRecord();
  });
}

/** Call once the record is stored. Work that was carried again, or has ended, is what later records go on from. */
export async function releaseContinued(
  workspace: Workspace,
  { replacesCarried, setAside = [], backups = [] }: PreparedCode,
  stored: RecordSummary,
): Promise<void> {
  if (workspace.rebasedFrom) return;
  const isHere = ({ branch, record }: HeldCode): boolean =>
    namesOfBranch(workspace).includes(branch) && record !== stored.id && ![...setAside, ...backups].includes(record);
  // Edits that outlast the end of their work are part of the next autosave.
  const goesOn = stored.completed && stored.dirty && isSwitchedOn(workspace.config, "autoSync");
  if (stored.code || stored.completed && !goesOn) await releaseHeld(workspace, isHere);
  // This record has no payload, so the next must name the earlier code again. Otherwise a checkout that still has
  // those edits would not let the next record's code replace them.
  else if (replacesCarried || goesOn) {
    changeCheckoutCode(workspace, ({ held }) => ({
      held: held.map((one) => isHere(one) && one.how === "carried" ? { ...one, how: "taken" } : one),
    }));
  }
}
