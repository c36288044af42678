// Puts a signed record into the local store, and moves this checkout to it.
import type { RecordContent } from "../../core/codec/content.ts";
import { refusalAfter } from "../../workspace/state/continuity.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { markPrivateWork } from "../../workspace/state/private-work.ts";
import { changeAddresses } from "../../workspace/store/clearances.ts";
import { passOver } from "../../workspace/store/passed-over.ts";
import { afterPublishing, snapshotOf } from "../../workspace/store/snapshot.ts";
import type { Contents } from "../../workspace/store/store.ts";
import { keepCode, type PreparedCode, releaseContinued } from "../carry/publish.ts";
import { saveSnapshot } from "../offers/save.ts";
import { beginClearances, grant, NO_REMOTE } from "../privacy/clearances.ts";
import type { Gathered } from "./gather-record.ts";
import type { Published } from "./results.ts";
import type { Signed } from "./sign-record.ts";
import { publicationNotices } from "./wording.ts";

export type Outcome = Omit<Published, "handover" | "next"> & { content: RecordContent };

export function markRepeated(
  { workspace, snapshot, facts }: Gathered,
  id: string,
  content: RecordContent,
): Outcome {
  const record = snapshot.local.records.get(id)!;
  const published = { ...snapshot.state.published, [workspace.stateKey]: facts.handover.name };
  saveSnapshot(workspace, snapshot, { published, refusal: refusalAfter(snapshot.state, workspace.stateKey) });
  const notices = !record.completed && facts.task?.outcome === "completed"
    ? ["The task was completed after this record, so others are still offered it. Run majordomus done to tell them."]
    : [];
  return { record: snapshot.view(record), written: false, tip: snapshot.local.tip!, notices, warnings: [], content };
}

/** Comes before the record is stored, so that a sync which runs meanwhile knows where it may go. */
async function address({ workspace, placement, audience }: Gathered, id: string): Promise<void> {
  const { leftFor: remote, isStranded, along = [] } = placement;
  if (remote) await changeAddresses(workspace, (all) => all.set(id, { remote, isDelivered: false }));
  if (audience.is === "private") await beginClearances(workspace);
  else {
    await grant(
      workspace,
      audience.is === "words_only" ? "public" : "left",
      [id, ...along],
      isStranded ? NO_REMOTE : remote,
    );
  }
}

export async function storeRecord(gathered: Gathered, signed: Signed, code: PreparedCode): Promise<Outcome> {
  const { workspace, snapshot, placement: { leftFor, parent }, facts, audience } = gathered;
  const { id } = signed.sealed.stored;
  if (audience.is === "private") markPrivateWork(workspace);
  await address(gathered, id);
  const add = (): Promise<Contents> =>
    workspace.store.advance(snapshot.local, () => ({ put: [signed.sealed], remove: [] }));
  const local = await keepCode(workspace, code, { record: id, leftFor }, add);
  const summary = local.records.get(id)!;
  await workspace.store.unlock(local, [summary]);
  await releaseContinued(workspace, code, summary);
  const { position, state, graph } = snapshot;
  if (position && (!parent || parent.id !== graph.surviving(position.record))) passOver(workspace, [position.record]);
  const newest = facts.log.at(-1)?.title;
  const last_decision = newest === undefined
    ? state.last_decision
    : { ...state.last_decision, [workspace.stateKey]: newest };
  saveSnapshot(workspace, snapshotOf(workspace, local, afterPublishing(workspace, state, summary), snapshot.merged), {
    last_decision,
  });
  logEvent(workspace, { event: "continuity.published", record: summary.id, handover: facts.handover.name });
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
