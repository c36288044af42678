// The code that this checkout carried or took and still builds on, and the removal of refs that nothing needs.
import { endedCode, type HeldCode, type Remains } from "../../core/carry/lifetime.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { recordPath } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Checkout } from "../../host/checkout.ts";
import { committedPayload } from "../../host/code/payload-commit.ts";
import { openPayload } from "../../host/code/payload.ts";
import { remainsOf } from "../../host/code/remains.ts";
import { type CodeState, readState } from "../../host/code/state-commit.ts";
import { type Change, readStatus } from "../../host/code/status.ts";
import { otherCheckouts } from "../../host/git/own-files.ts";
import type { Repository } from "../../host/git/repository.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { codeRefs, dropRefs, heldRef, type LocalCode, setRefs, withCodeLock } from "../../host/store/code-refs.ts";
import { STORE_REF, tipOf } from "../../host/store/refs.ts";
import { changeCodeNotes, readCodeNotes } from "../../workspace/state/code.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import type { Clone } from "../../workspace/store/open.ts";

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

/** The records whose code some checkout of the clone builds on. */
function heldAnywhere(repository: Repository): Set<string> {
  const tops = [...repository.top === undefined ? [] : [repository.top], ...otherCheckouts(repository)];
  return new Set(tops.flatMap((top) => readCodeNotes(new StateDirectory(top, [])).held.map(({ record }) => record)));
}

/** Makes a held ref that names a state in clear name an encrypted payload of it. */
async function encryptHeld({ repository, config, key }: Clone, { ref, commit }: LocalCode): Promise<void> {
  const [{ listOutgoing }, { packPayload }, { commitPayload }, { encrypt }] = await Promise.all([
    import("../../host/code/outgoing.ts"),
    import("../../host/code/payload.ts"),
    import("../../host/code/payload-commit.ts"),
    import("../../core/privacy/age.ts"),
  ]);
  const { bases } = await listOutgoing(repository.git, commit, config.remotes());
  const payload = await encrypt(await packPayload(repository, commit, bases), [key!.publicKey]);
  await setRefs(repository, [[ref, await commitPayload(repository.git, payload)]]);
}

/** The exchange with a remote drops the code that has ended. `dropsEnded` is for a clone that has no remote. */
export async function tidyCode(clone: Clone, { dropsEnded = false } = {}): Promise<void> {
  const { repository, store, trust, withdrawn, key } = clone;
  const refs = await codeRefs(repository);
  if (refs.length === 0) return;
  await withCodeLock(repository, async () => {
    const { records, files } = await store.at(STORE_REF);
    const ended = endedCode(new Graph(records, withdrawn), trust);
    const held = await new LenientReader().attempt(() => heldAnywhere(repository));
    const isSpent = ({ record, kind }: LocalCode): boolean => {
      if (!files.has(recordPath(record)) && !withdrawn.has(record)) return true;
      if (!ended.has(record) && !withdrawn.has(record)) return false;
      return kind === "held" ? held?.has(record) === false : kind === "fetched" || dropsEnded;
    };
    await dropRefs(repository, refs.filter(isSpent).map(({ ref }) => ref));
    for (const one of refs) {
      if (one.isState && one.kind === "held" && !isSpent(one) && key) await encryptHeld(clone, one);
    }
  });
}
