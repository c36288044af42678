// The steps of publishing that are about code: whether any goes, what the record says of it, and keeping it to send.
import { relative, resolve, sep } from "node:path";
import { codeToContinue, type HeldCode } from "../../core/code/lifetime.ts";
import { type CodeMark, readCodeMark } from "../../core/code/mark.ts";
import { Failure } from "../../core/failure.ts";
import type { Problem } from "../../core/notes/problems.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { type Checkout, DETACHED, namesOfBranch } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { realPath } from "../../host/files.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { changeCodeNotes, readCodeNotes } from "../../host/state/code.ts";
import { heldRef, localCode, setRefs, unsentRef, workRef } from "../../host/store/code-refs.ts";
import type { Contents } from "../../host/store/store.ts";
import type { PackedCode } from "./carry.ts";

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

export interface CodeBeside extends Partial<PackedCode> {
  mark: CodeMark;
  problems: Problem[];
}

export interface Publishing {
  local: Contents;
  leftFor?: string;
  /** The record ends its work, so code goes only if a flag says so. */
  isLast: boolean;
  readers?: string[];
}

/** The caller holds the `continuity` lock, as for all that follows. */
export async function prepareCode(
  env: Environment,
  input: CarryInput,
  { local, leftFor, isLast, readers }: Publishing,
): Promise<CodeBeside> {
  const checkout = await env.checkout();
  const notes = readCodeNotes(checkout.state);
  const carries = await isCarrying(env, input) && (input.carry || !isLast);
  const held = notes.held.filter(({ record }) => local.records.has(record));
  // A stopped rebase has commits still to replay, which only the earlier code holds.
  const continuesCode = codeToContinue(held, namesOfBranch(checkout), carries && !checkout.rebasedFrom);
  if (!carries) return { mark: { continuesCode }, problems: [] };
  const typed = (input.exclude ?? []).map((path) => fromTop(env, checkout, path));
  const { packCode } = await import("./carry.ts");
  const remembered = input.carry ? [] : notes.excluded;
  const heldStates = held.filter(({ record }) => continuesCode.includes(record)).map(({ state }) => state);
  const found = await packCode(env, { typed, remembered, heldStates, leftFor, readers });
  if ("problems" in found) return { ...found, mark: {} };
  changeCodeNotes(checkout.state, () => ({ excluded: [...new Set([...remembered, ...typed.flat()])] }));
  return { ...found, problems: [], mark: { code: found.packed?.code, continuesCode } };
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

/** Comes before the record is stored, so that no sync can find the record without its code. */
export async function keepCode(
  checkout: Checkout,
  { packed }: CodeBeside,
  record: string,
  leftFor?: string,
): Promise<void> {
  if (!packed) return;
  const { commitPayload } = await import("../../host/code/payload-commit.ts");
  const commit = await commitPayload(checkout.git, packed.payload);
  await setRefs(checkout, [
    [workRef(record), commit],
    [unsentRef(record, leftFor), commit],
    [heldRef(record), packed.state],
  ]);
  const carried: HeldCode = { record, branch: checkout.branch ?? DETACHED, state: packed.state, how: "carried" };
  changeCodeNotes(checkout.state, ({ held }) => ({ held: [...held, carried] }));
}

/** Forgets the states that this checkout no longer builds on. */
export async function releaseHeld(checkout: Checkout, isReleased: (held: HeldCode) => boolean): Promise<void> {
  const released = readCodeNotes(checkout.state).held.filter(isReleased);
  if (released.length === 0) return;
  changeCodeNotes(checkout.state, ({ held }) => ({ held: held.filter((one) => !isReleased(one)) }));
  await setRefs(checkout, [...new Set(released.map(({ record }) => heldRef(record)))].map((ref) => [ref]));
}

/** Call once the record is stored. Work that was carried again, or has ended, is what later records go on from. */
export async function releaseContinued(
  checkout: Checkout,
  { result }: CodeBeside,
  stored: RecordSummary,
): Promise<void> {
  if (checkout.rebasedFrom) return;
  const isHere = ({ branch, record }: HeldCode): boolean =>
    namesOfBranch(checkout).includes(branch) && record !== stored.id;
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
