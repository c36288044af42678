// The code that this checkout carried or took, and still builds on.
import type { HeldCode, Remains } from "../../core/code/lifetime.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Checkout } from "../../host/checkout.ts";
import { committedPayload, openPayload } from "../../host/code/payload.ts";
import { remainsOf } from "../../host/code/remains.ts";
import { type CodeState, readState } from "../../host/code/state-commit.ts";
import { type Change, readStatus } from "../../host/git/status.ts";
import { changeCodeNotes, readCodeNotes } from "../../host/state/code.ts";
import { dropRefs, heldRef } from "../../host/store/code-refs.ts";
import { tipOf } from "../../host/store/refs.ts";
import type { Clone } from "../clone/open-clone.ts";

/** No ref reaches the state itself, so git prunes it in time. It is then opened again from its payload. */
export async function heldState({ repository, store }: Clone, held: HeldCode): Promise<CodeState | undefined> {
  const { git } = repository;
  const state = await readState(git, held.state);
  const commit = state ? undefined : await tipOf(repository, heldRef(held.record));
  const payload = commit && await committedPayload(git, commit);
  if (!payload) return state;
  await openPayload(repository, await store.decrypt(payload) ?? payload);
  return readState(git, held.state);
}

export interface Examined {
  held: HeldCode;
  state: CodeState;
  remains: Remains;
}

/** Code whose state cannot be had any more is left out. */
export async function examineHeld(
  clone: Clone,
  all: HeldCode[],
  records: ReadonlyMap<string, RecordSummary>,
): Promise<Examined[]> {
  const checkout = await clone.env.checkout();
  const examined: Examined[] = [];
  let changes: Change[] | undefined;
  for (const held of all) {
    const state = await heldState(clone, held);
    if (!state) continue;
    changes ??= (await readStatus(checkout.git, "dirty")).changes;
    const remains = await remainsOf(checkout, state, changes, records.get(held.record)!.publishedAt);
    examined.push({ held, state, remains });
  }
  return examined;
}

/** Forgets the code that this checkout no longer builds on. */
export async function releaseHeld(checkout: Checkout, isReleased: (held: HeldCode) => boolean): Promise<void> {
  const released = readCodeNotes(checkout.state).held.filter(isReleased);
  if (released.length === 0) return;
  changeCodeNotes(checkout.state, ({ held }) => ({ held: held.filter((one) => !isReleased(one)) }));
  await dropRefs(checkout, released.map(({ record }) => heldRef(record)));
}
