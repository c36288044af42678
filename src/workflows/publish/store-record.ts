// Puts a signed record into the local store, and moves this checkout to it.
import type { ContinuityRecord } from "../../core/record/format.ts";
import type { Published } from "../../core/results/publish.ts";
import { publicationNotices } from "../../core/wording/sync.ts";
import { DETACHED } from "../../host/checkout.ts";
import { logEvent } from "../../host/state/log-event.ts";
import { changeAddresses } from "../../host/store/clearances.ts";
import { passOver } from "../../host/store/passed-over.ts";
import { notePrivateWork } from "../../host/store/private-work.ts";
import { beginClearances, grant, NO_REMOTE } from "../clone/clearances.ts";
import { saveSnapshot } from "../clone/save-snapshot.ts";
import { afterPublishing, snapshotOf } from "../clone/snapshot.ts";
import { type CodeBeside, keepCode, releaseContinued } from "../code/beside-record.ts";
import type { Gathered } from "./gather-record.ts";
import type { Signed } from "./sign-record.ts";

export type Outcome = Omit<Published, "handover" | "next"> & { content: ContinuityRecord };

export function noteRepeat(
  { clone, checkout, snapshot, facts }: Gathered,
  id: string,
  content: ContinuityRecord,
): Outcome {
  const record = snapshot.local.records.get(id)!;
  const published = { ...snapshot.state.published, [checkout.branch ?? DETACHED]: facts.handover.name };
  saveSnapshot(clone, snapshot, { published, refusal: undefined });
  const notices = !record.completed && facts.task?.outcome === "completed"
    ? ["The task was completed after this record, so others are still offered it. Run majordomus done to tell them."]
    : [];
  return { record: snapshot.view(record), written: false, tip: snapshot.local.tip!, notices, warnings: [], content };
}

/** Comes before the record is stored, so that a sync which runs meanwhile knows where it may go. */
async function address({ clone, placement, privacy, isWordsOnly }: Gathered, id: string): Promise<void> {
  const { leftFor: remote, isStranded, along = [] } = placement;
  if (remote) await changeAddresses(clone.repository, (all) => all.set(id, { remote, isDelivered: false }));
  if (privacy) await beginClearances(clone);
  else await grant(clone, isWordsOnly ? "public" : "left", [id, ...along], isStranded ? NO_REMOTE : remote);
}

export async function storeRecord(gathered: Gathered, signed: Signed, code: CodeBeside): Promise<Outcome> {
  const { clone, checkout, snapshot, placement: { leftFor, parent }, facts, privacy } = gathered;
  const { env, repository } = clone;
  const { id } = signed.sealed.stored;
  if (privacy) notePrivateWork(checkout);
  await address(gathered, id);
  const local = await keepCode(checkout, code, { record: id, leftFor }, () => {
    return clone.store.advance(snapshot.local, () => ({ put: [signed.sealed], remove: [] }));
  });
  const summary = local.records.get(id)!;
  await clone.store.unlock(local, [summary]);
  await releaseContinued(checkout, code, summary);
  const { position, state, graph } = snapshot;
  if (position && (!parent || parent.id !== graph.surviving(position.record))) passOver(repository, [position.record]);
  const newest = facts.log.at(-1)?.title;
  const last_decision = newest === undefined
    ? state.last_decision
    : { ...state.last_decision, [checkout.branch ?? DETACHED]: newest };
  saveSnapshot(clone, snapshotOf(clone, local, afterPublishing(clone, state, summary), snapshot.merged), {
    last_decision,
  });
  await logEvent(env, { event: "continuity.published", record: summary.id, handover: facts.handover.name });
  const notices = publicationNotices(signed, !!summary.completed && !facts.ending);
  return {
    record: snapshot.view(summary),
    content: signed.content,
    written: true,
    tip: local.tip!,
    notices,
    warnings: signed.warnings,
  };
}
