// Puts a signed record into the local store, and moves this checkout to it.
import type { ContinuityRecord } from "../../core/record/format.ts";
import { DETACHED } from "../../host/checkout.ts";
import { changeAddresses } from "../../host/store/addresses.ts";
import { passOver } from "../../host/store/passed.ts";
import { writeFiles } from "../../host/store/tree.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { notePrivateWork } from "../../workspace/state/private-work.ts";
import { afterPublishing, snapshotOf } from "../../workspace/store/snapshot.ts";
import { type CodeBeside, keepCode, releaseContinued } from "../carry/publish.ts";
import { saveSnapshot } from "../offers/save.ts";
import { beginClearances, grant, NO_REMOTE } from "../privacy/clearances.ts";
import type { Gathered } from "./gather-record.ts";
import type { Published } from "./results.ts";
import type { Signed } from "./sign-record.ts";
import { publicationNotices } from "./wording.ts";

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
  const local = await keepCode(checkout, code, { record: id, leftFor }, async () => {
    const put = await writeFiles(repository, [signed.sealed]);
    return clone.store.advance(snapshot.local, () => ({ put, remove: [] }));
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
