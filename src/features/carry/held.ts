// The code that this checkout carried or took and still builds on, and the removal of refs that nothing needs.
import { type HeldCode, type Remains, spentCode } from "../../core/carry/lifetime.ts";
import { MESH } from "../../core/lineage/exchange.ts";
import { recordPath } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { bringIn, hasAside, pruneAside } from "../../host/carry/aside.ts";
import { clearOldBackups } from "../../host/carry/backups.ts";
import { openState, packState } from "../../host/carry/bundle.ts";
import { committedPayload, keepPayload } from "../../host/carry/payload.ts";
import { codeRefs, dropRefs, heldRef, type LocalCode, withCodeLock } from "../../host/carry/refs.ts";
import { remainsOf } from "../../host/carry/remains.ts";
import { sweepSpent } from "../../host/carry/spent.ts";
import { type CodeState, readState } from "../../host/carry/state-commit.ts";
import { type Change, treeChanges } from "../../host/git/status.ts";
import { emptyTree } from "../../host/git/writer.ts";
import { tipOf } from "../../host/store/refs.ts";
import { changeCheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { codeOfCheckouts, heldAnywhere } from "./presence.ts";
import { unseal } from "./seal.ts";

/**
 * The state, among the user's objects, so that a ref or a merge can be made from it. No ref reaches it, so it is pruned
 * in time. It is then opened again from its payload.
 */
export async function heldState(workspace: WithStore, held: HeldCode): Promise<CodeState | undefined> {
  const { store, git } = workspace;
  if (await bringIn(workspace, held.state)) return readState(git, held.state);
  const commit = await tipOf(workspace, heldRef(held.record));
  const payload = commit && await committedPayload(git, commit);
  const unsealed = payload && await unseal(workspace, payload, async (piece) => await store.decrypt(piece) ?? piece);
  const opened = unsealed && await openState(workspace, unsealed.bundle);
  return opened && "state" in opened ? readState(git, held.state) : undefined;
}

export interface Examined {
  held: HeldCode;
  /** Only to be asked about. `heldState` gives one to build on. */
  state: CodeState;
  remains: Remains;
}

/** Code whose state cannot be had any more is left out. */
export async function examineHeld(
  workspace: WithStore,
  all: HeldCode[],
  records: ReadonlyMap<string, RecordSummary>,
): Promise<Examined[]> {
  const examined: Examined[] = [];
  let changes: Change[] | undefined;
  for (const held of all) {
    const state = await readState(workspace.git, held.state) ?? await heldState(workspace, held);
    if (!state) continue;
    changes ??= (await workspace.changes.statusNow("dirty")).changes;
    const remains = await remainsOf(workspace, held, state, changes, records.get(held.record)!.publishedAt);
    examined.push({ held, state, remains });
  }
  return examined;
}

/**
 * The records of held code that has a file which `arrived` left out. That file stays as they brought it, and without
 * them it would count as this checkout's own when a newer version comes.
 */
export async function heldForLeftOut(workspace: Workspace, arrived: CodeState): Promise<string[]> {
  const { git, objectFormat } = workspace;
  if (arrived.leftOut.length === 0) return [];
  const records: string[] = [];
  for (const held of readCheckoutCode(workspace).held) {
    const state = await readState(git, held.state);
    const edits = state && await treeChanges(git.withAside(), state.head ?? emptyTree(objectFormat), state.work);
    if ([...edits?.keys() ?? []].some(arrived.isLeftOut)) records.push(held.record);
  }
  return records;
}

/**
 * Keeps in our own object folder what checkouts hold, and `fresh`. Replaced states stay while they are small, since
 * another device may have gone on from one. The caller holds the `continuity` lock.
 */
export async function pruneStates(workspace: Workspace, fresh?: string): Promise<void> {
  if (!hasAside(workspace)) return;
  const all = await new LenientReader().attempt(() => codeOfCheckouts(workspace)) ?? [readCheckoutCode(workspace)];
  const states = (kind: "held" | "replaced"): string[] => all.flatMap((code) => code[kind].map(({ state }) => state));
  pruneAside(workspace, [...states("held"), ...fresh ? [fresh] : []], states("replaced"));
}

const MOST_REPLACED = 30;

/** Lets go of the code that this checkout no longer builds on. Its state is kept for a while longer. */
export async function releaseHeld(workspace: Workspace, isReleased: (held: HeldCode) => boolean): Promise<void> {
  const released = readCheckoutCode(workspace).held.filter(isReleased);
  if (released.length === 0) return;
  changeCheckoutCode(workspace, ({ held, replaced }) => ({
    held: held.filter((one) => !isReleased(one)),
    replaced: [...released.toReversed(), ...replaced].slice(0, MOST_REPLACED),
  }));
  await dropRefs(workspace, released.map(({ record }) => heldRef(record)));
  await pruneStates(workspace);
}

/** Makes a held ref that names a state in clear name an encrypted payload of it. */
async function encryptHeld(workspace: WithStore, { ref, commit }: LocalCode): Promise<void> {
  const { config, key } = workspace;
  const [{ listOutgoing }, { encrypt }] = await Promise.all([
    import("../../host/carry/outgoing.ts"),
    import("../../core/privacy/age.ts"),
  ]);
  const { bases } = await listOutgoing(workspace, commit, config.remotes());
  const payload = await encrypt(await packState(workspace, commit, bases), [key!.publicKey]);
  await keepPayload(workspace, payload, [ref]);
}

/**
 * The exchange with a remote drops the code that has ended. `dropsEnded` is for where there is no such exchange, and
 * `sent` spares what has yet to reach a remote of git's.
 */
export async function tidyCode(
  workspace: WithStore,
  { dropsEnded }: { dropsEnded?: "all" | "sent" } = {},
): Promise<void> {
  const { trust, withdrawn, key } = workspace;
  await clearOldBackups(workspace, workspace.now());
  await sweepSpent(workspace);
  const refs = await codeRefs(workspace);
  if (refs.length === 0) return;
  await withCodeLock(workspace, async () => {
    const { records, files } = await readLocal(workspace);
    const ended = spentCode(workspace.store.graphOf({ records }), trust);
    const held = await new LenientReader().attempt(() => heldAnywhere(workspace));
    const isSpent = ({ record, kind, leftFor }: LocalCode): boolean => {
      if (!files.has(recordPath(record)) && !withdrawn.has(record)) return true;
      if (!ended.has(record) && !withdrawn.has(record)) return false;
      if (kind === "held") return held?.has(record) === false;
      return kind === "fetched" || dropsEnded === "all"
        || dropsEnded === "sent" && (kind === "work" || leftFor === MESH);
    };
    await dropRefs(workspace, refs.filter(isSpent).map(({ ref }) => ref));
    for (const one of refs) {
      if (one.isState && one.kind === "held" && !isSpent(one) && key) await encryptHeld(workspace, one);
    }
  });
}
