// The steps of publishing that are about code: whether any goes, what the record says of it, and keeping it to send.
import { relative, resolve, sep } from "node:path";
import { codeToContinue, type HeldCode, isSetAside } from "../../core/code/lifetime.ts";
import { type CodeMark, readCodeMark } from "../../core/code/mark.ts";
import { Failure } from "../../core/failure.ts";
import type { Problem } from "../../core/notes/problems.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { type Checkout, DETACHED, namesOfBranch } from "../../host/checkout.ts";
import { commitPayload } from "../../host/code/payload.ts";
import type { CodeState } from "../../host/code/state-commit.ts";
import type { Environment } from "../../host/environment.ts";
import { realPath } from "../../host/files.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { changeCodeNotes, readCodeNotes } from "../../host/state/code.ts";
import { heldRef, localCode, setRefs, unsentRef, withCodeLock, workRef } from "../../host/store/code-refs.ts";
import type { Contents } from "../../host/store/store.ts";
import type { Clone } from "../clone/open-clone.ts";
import type { PackedCode } from "./carry.ts";
import { examineHeld, releaseHeld } from "./held.ts";

export interface CarryInput {
  carry?: boolean;
  no_carry?: boolean;
  exclude?: string[];
}

/** Whether the flags, or else this person's setting, ask for the code to go. */
export async function isCarrying(env: Environment, { carry, no_carry, exclude = [] }: CarryInput): Promise<boolean> {
  if (carry && no_carry) throw new Failure("usage", "usage", "Pass --carry or --no-carry, not both.");
  const carries = !no_carry && (carry ?? isSwitchedOn(await env.config(), "carry"));
  if (exclude.length > 0 && !carries) {
    throw new Failure("usage", "usage", "--exclude is for carried code. Pass --carry too.");
  }
  return carries;
}

/** Messages name paths from the top, and a shell completes them from where it is. Either is understood. */
function fromTop(env: Environment, { top }: Checkout, typed: string): string[] {
  const inside = (from: string): string => relative(top, resolve(from, typed)).split(sep).join("/");
  return [...new Set([inside(realPath(env.directory)), inside(top)])];
}

/**
 * Even if this carry never happens, a later one that is given no flags must leave these out. Gives for each `--exclude` the
 * paths that it may mean. The caller holds the `continuity` lock.
 */
export async function rememberExclusions(env: Environment, { exclude = [] }: CarryInput): Promise<string[][]> {
  const checkout = await env.checkout();
  const typed = exclude.map((path) => fromTop(env, checkout, path));
  changeCodeNotes(checkout.state, ({ excluded }) => ({ excluded: [...new Set([...excluded, ...typed.flat()])] }));
  return typed;
}

export interface CodeBeside extends Partial<PackedCode> {
  mark: CodeMark;
  problems: Problem[];
  /** The records whose code has left the checkout uncommitted, and so goes on waiting. */
  setAside?: string[];
}

export interface Publishing {
  local: Contents;
  leftFor?: string;
  /** The record ends its work, so code goes only if a flag says so. */
  isLast: boolean;
  readers?: string[];
}

/** The held code that a new record goes on from, and that which it must leave waiting. */
async function sortHeld(
  clone: Clone,
  local: Contents,
  replacesCarried: boolean,
): Promise<{ continued: string[]; states: CodeState[]; setAside: string[] }> {
  const checkout = await clone.env.checkout();
  const held = readCodeNotes(checkout.state).held.filter(({ record }) => local.records.has(record));
  const candidates = codeToContinue(held, namesOfBranch(checkout), replacesCarried);
  const examined = await examineHeld(clone, candidates, local.records);
  const setAside = examined.filter(({ held, remains }) => isSetAside(held, remains)).map(({ held }) => held.record);
  changeCodeNotes(checkout.state, ({ held }) => ({
    held: held.map((one) =>
      candidates.some(({ record }) => record === one.record)
        ? { ...one, set_aside: setAside.includes(one.record) || undefined }
        : one
    ),
  }));
  return {
    continued: candidates.map(({ record }) => record).filter((record) => !setAside.includes(record)),
    states: examined.filter(({ held }) => !setAside.includes(held.record)).map(({ state }) => state),
    setAside,
  };
}

/** The caller holds the `continuity` lock, as for all that follows. */
export async function prepareCode(
  clone: Clone,
  input: CarryInput,
  { local, leftFor, isLast, readers }: Publishing,
): Promise<CodeBeside> {
  const { env } = clone;
  const checkout = await env.checkout();
  const carries = await isCarrying(env, input) && (input.carry || !isLast);
  // A stopped rebase has commits still to replay, which only the earlier code holds.
  const { continued: continuesCode, states, ...rest } = await sortHeld(clone, local, carries && !checkout.rebasedFrom);
  const setAside = isLast ? [] : rest.setAside;
  if (!carries) return { mark: { continuesCode }, problems: [], setAside };
  const typed = await rememberExclusions(env, input);
  const remembered = input.carry ? [] : readCodeNotes(checkout.state).excluded;
  const { packCode } = await import("./carry.ts");
  const found = await packCode(env, { typed, remembered, held: states, leftFor, readers });
  if ("problems" in found) return { ...found, mark: {} };
  changeCodeNotes(checkout.state, () => ({ excluded: [...new Set([...remembered, ...typed.flat()])] }));
  return { ...found, problems: [], mark: { code: found.packed?.code, continuesCode }, setAside };
}

/** Whether the record `id` already says all that a new one would of the code. If so, its code is sent again. */
export async function repeatCode(
  checkout: Checkout,
  { mark, packed, result }: CodeBeside,
  earlier: { id: string; record: ContinuityRecord; leftFor?: string },
): Promise<boolean> {
  const { id, record, leftFor } = earlier;
  const said = readCodeMark(record);
  if (!packed) {
    return !(result && said.code) && (mark.continuesCode ?? []).every((one) => said.continuesCode?.includes(one));
  }
  const isSame = readCodeNotes(checkout.state).held.some(({ record, state }) =>
    record === id && state === packed.state
  );
  const kept = isSame && (await localCode(checkout)).find(({ ref }) => ref === workRef(id));
  if (kept) await setRefs(checkout, [[unsentRef(id, leftFor), kept.commit]]);
  return !!kept;
}

/** Keeps the code and then runs `storeRecord`, so that no sync can find the record without its code. */
export async function keepCode<T>(
  checkout: Checkout,
  { packed }: CodeBeside,
  { record, leftFor }: { record: string; leftFor?: string },
  storeRecord: () => Promise<T>,
): Promise<T> {
  if (!packed) return storeRecord();
  const commit = await commitPayload(checkout.git, packed.payload);
  const carried: HeldCode = { record, branch: checkout.branch ?? DETACHED, state: packed.state, how: "carried" };
  return withCodeLock(checkout, async () => {
    await setRefs(checkout, [workRef(record), unsentRef(record, leftFor), heldRef(record)].map((ref) => [ref, commit]));
    changeCodeNotes(checkout.state, ({ held }) => ({ held: [...held, carried] }));
    return storeRecord();
  });
}

/** Call once the record is stored. Work that was carried again, or has ended, is what later records go on from. */
export async function releaseContinued(
  checkout: Checkout,
  { result, setAside = [] }: CodeBeside,
  stored: RecordSummary,
): Promise<void> {
  if (checkout.rebasedFrom) return;
  const isHere = ({ branch, record }: HeldCode): boolean =>
    namesOfBranch(checkout).includes(branch) && record !== stored.id && !setAside.includes(record);
  if (stored.code || stored.completed) await releaseHeld(checkout, isHere);
  // With no payload, the next record has to say again which code was taken, or its sender's edits would not give way.
  else if (result) {
    changeCodeNotes(checkout.state, ({ held }) => ({
      held: held.map((one) => isHere(one) && one.how === "carried" ? { ...one, how: "taken" } : one),
    }));
  }
}

/** Whether a record's code has yet to reach the remote that it was left for. */
export async function isCodeUnsent(checkout: Checkout, id: string, leftFor?: string): Promise<boolean> {
  return (await localCode(checkout)).some(({ ref }) => ref === unsentRef(id, leftFor));
}
