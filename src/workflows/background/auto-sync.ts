// The automatic sync that hooks start in the background: fetch, publish the latest handover, and push. All that it
// sends is encrypted.
import { Failure } from "../../core/failure.ts";
import { isDropped } from "../../core/private/clearance.ts";
import { withTimeLimit } from "../../host/background.ts";
import type { Checkout } from "../../host/checkout.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { pause } from "../../host/lock.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import { isDerived, isEnding, type Note, notesOnBranch } from "../../host/state/notes.ts";
import { resolveNotes } from "../../host/state/resolution.ts";
import { ownRemote } from "../../host/store/destination.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { WithdrawnWords } from "../../host/trust/withdrawn-words.ts";
import { readClearances } from "../clone/clearances.ts";
import { keptRecords } from "../clone/kept-back.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { deriveHandover } from "../episode/derive.ts";
import { publishHandover } from "../publish/publish.ts";
import { unpublishedHandover } from "../publish/saved-handover.ts";
import { fetchAndResume } from "../resume/auto-resume.ts";
import { AUTO_SYNC_LIMIT_MS, type Occasion } from "../sync/start-auto-sync.ts";
import { synchronise } from "../sync/sync.ts";

export const AUTO_SYNC_OUTCOMES = ["published", "nothing_new", "kept_local", "refused"] as const;
export type AutoSyncOutcome = typeof AUTO_SYNC_OUTCOMES[number];

function hasMovedOn({ position, lines }: Snapshot): boolean {
  return position !== undefined
    && (lines.byId.get(position.line)?.live.some(({ id }) => id !== position.record) ?? false);
}

const AUTOMATIC = { sender: "automatic" } as const;

/** Whether this checkout's last record is one that no automatic sync will send, as one in clear is. */
async function standsOnUnsent(clone: Clone, { position, local }: Snapshot): Promise<boolean> {
  const remote = await ownRemote(clone.env);
  if (position?.via !== "published" || remote === undefined) return false;
  const seen = await clone.store.at(trackingRef(remote));
  const { ids, addressed } = await keptRecords(clone, local, { ...AUTOMATIC, remote, seen });
  const { record } = position;
  return ids.has(record) && !addressed.has(record) && !isDropped((await readClearances(clone)).get(record) ?? []);
}

async function handoverDue(clone: Clone, checkout: Checkout, snapshot: Snapshot): Promise<Note | undefined> {
  const { env } = clone;
  const [latest] = await standsOnUnsent(clone, snapshot) ? notesOnBranch(checkout, "handover") : [];
  const note = latest ?? unpublishedHandover(checkout, snapshot.state);
  return note && (await WithdrawnWords.read(env)).bars(note) ? deriveHandover(env, { always: true }) : note;
}

async function publishLatest(env: Environment, checkout: Checkout, sawRemote: boolean): Promise<AutoSyncOutcome> {
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  const note = await handoverDue(clone, checkout, snapshot);
  if (!note) return "nothing_new";
  // Commits that follow `done`, such as the merge, are not new work for another machine to take up.
  const authored = resolveNotes(checkout, "handover", undefined)?.authored;
  if (isDerived(note) && authored && isEnding(authored) && note.fields.working_tree === "clean") return "nothing_new";
  // Nobody chose to write a derived handover, so it must never be what forks the work.
  if (isDerived(note) && (!sawRemote || hasMovedOn(snapshot))) return "kept_local";
  try {
    await publishHandover(env, { handover: note.name, isAutomatic: true });
    return "published";
  } catch (error) {
    if (error instanceof Failure && error.kind === "declined") return "refused";
    throw error;
  }
}

async function catchUp(given: Environment, occasion: Occasion): Promise<AutoSyncOutcome> {
  if (occasion === "turn") await deriveHandover(createEnvironment(given));
  // Of the processes that a burst of changes starts, the first publishes them all.
  if (occasion === "steps" && !await deriveHandover(createEnvironment(given), { onlyForSteps: true })) {
    return "nothing_new";
  }
  const resumes = occasion === "arrival" && isHandsOff(await given.config());
  const { action, store } = await (resumes ? fetchAndResume(given) : synchronise(createEnvironment(given), AUTOMATIC));
  // HEAD may have moved while the remote was answering.
  const env = createEnvironment(given);
  const outcome = await publishLatest(env, await env.checkout(), action !== "unreachable");
  const hasMore = outcome === "published" || resumes && !/^(in_sync|empty)$/.test(store.sync);
  if (hasMore && action !== "unreachable") await synchronise(env, AUTOMATIC);
  return outcome;
}

/** An agent makes its list one call at a time. */
const SETTLE_MS = 1_500;

export async function autoSync(env: Environment, occasion: Occasion): Promise<AutoSyncOutcome> {
  if (occasion === "steps") await pause(SETTLE_MS);
  return withTimeLimit(
    AUTO_SYNC_LIMIT_MS,
    async () => (await env.checkout()).state.locked("auto-sync", () => catchUp(env, occasion), AUTO_SYNC_LIMIT_MS),
  );
}
