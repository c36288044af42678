// The automatic sync that hooks start in the background: fetch, publish the latest handover, and push.
import { Failure } from "../../core/failure.ts";
import { withTimeLimit } from "../../host/background.ts";
import type { Checkout } from "../../host/checkout.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { pause } from "../../host/lock.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import { isDerived, isEnding } from "../../host/state/notes.ts";
import { resolveNotes } from "../../host/state/resolution.ts";
import { openClone } from "../clone/open-clone.ts";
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

async function publishLatest(env: Environment, checkout: Checkout, sawRemote: boolean): Promise<AutoSyncOutcome> {
  const snapshot = await readSnapshot(await openClone(env));
  const note = unpublishedHandover(checkout, snapshot.state);
  if (!note) return "nothing_new";
  // Commits that follow `done`, such as the merge, are not new work for another machine to take up.
  const authored = resolveNotes(checkout, "handover", undefined)?.authored;
  if (isDerived(note) && authored && isEnding(authored) && note.fields.working_tree === "clean") return "nothing_new";
  // Nobody chose to write a derived handover, so it must never be what forks the work.
  if (isDerived(note) && (!sawRemote || hasMovedOn(snapshot))) return "kept_local";
  try {
    await publishHandover(env, { handover: note.name });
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
  const { action, store } = await (resumes ? fetchAndResume(given) : synchronise(createEnvironment(given), {}));
  // HEAD may have moved while the remote was answering.
  const env = createEnvironment(given);
  const outcome = await publishLatest(env, await env.checkout(), action !== "unreachable");
  const hasMore = outcome === "published" || resumes && !/^(in_sync|empty)$/.test(store.sync);
  if (hasMore && action !== "unreachable") await synchronise(env, {});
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
