// Signs a new record and finds all that stops it from being published. Then puts it into the local store, and moves
// this branch's position to it.
import {
  type CodeMark,
  type CoverMark,
  MARK_BYTES,
  type RecordContent,
  type SaveMark,
} from "../../core/codec/content.ts";
import { decodeRecord } from "../../core/codec/decode.ts";
import type { Composed } from "../../core/codec/encode.ts";
import { tooLargeToEncrypt } from "../../core/codec/private.ts";
import type { Problem } from "../../core/handover/problems.ts";
import { admit } from "../../core/record/admission.ts";
import { composeRecord } from "../../core/record/compose.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { allText } from "../../core/record/portability.ts";
import { seal, type Sealed } from "../../core/record/seal.ts";
import { byteLength, count } from "../../core/text.ts";
import { screenFields, screenPaths, type Surroundings } from "../../host/screening.ts";
import { writeSave } from "../../host/store/saves.ts";
import { refusalAfter } from "../../workspace/state/continuity.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { markPrivateWork } from "../../workspace/state/private-work.ts";
import { changeAddresses } from "../../workspace/store/clearances.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { passOver } from "../../workspace/store/passed-over.ts";
import { afterPublishing, snapshotOf, withPosition } from "../../workspace/store/snapshot.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { surroundingsOf } from "../../workspace/workspace.ts";
import { keepCode, type PreparedCode, releaseContinued } from "../carry/publish.ts";
import { asProblems, asWarnings, cautionsFor, isBlocking, recordEscaperFor } from "../notes/cautions.ts";
import { saveSnapshot } from "../offers/offers.ts";
import { beginClearances, grant, NO_REMOTE } from "../privacy/clearances.ts";
import type { Audience } from "../privacy/readers.ts";
import { sealPrivately } from "../privacy/seal.ts";
import { keepInStore } from "../sync/saves.ts";
import type { Gathered } from "./gather-record.ts";
import type { Published } from "./results.ts";

/** Where a refused text can be mended, by the member of the record that holds it. */
const REMEDIES: Record<string, string> = {
  decisions: "Mend it in .ai/local/state/decisions.md (--new-line drops inherited ones).",
  task: "Mend it in .ai/local/state/current.yaml (--new-line drops an inherited one).",
  device: "Run majordomus continuity device --label NAME.",
  source: "Rename the branch with git branch -m NAME.",
};

/**
 * `inBody` are the problems of the handover's text, which name the lines as they were typed. Secrets are listed first.
 */
async function recordProblems(
  sealed: Sealed,
  inBody: Problem[],
  identity: string,
  around: Surroundings,
): Promise<Problem[]> {
  const { record } = sealed.stored;
  const elsewhere = await screenFields({ ...record, handover: { ...record.handover, body: "" } }, around);
  const problems = [
    ...inBody,
    ...elsewhere.map(({ code, pointer, message }) => (
      { code: `continuity.${code}`, message: `${message}. ${REMEDIES[pointer.split("/")[1]] ?? "Change that value."}` }
    )),
  ];
  const isSecret = ({ code }: Problem): number => Number(code === "continuity.secret");
  if (problems.length > 0) return problems.sort((a, b) => isSecret(b) - isSecret(a));
  if (byteLength(record.handover.body) > BOUNDS.body) {
    const message =
      `Carried code takes up to ${MARK_BYTES} of the handover's ${BOUNDS.body} bytes. Shorten it, or pass --fit.`;
    return [{ code: "continuity.record_malformed", message }];
  }
  const admission = await admit(sealed, { repository: identity });
  if ("stored" in admission) return [];
  return [{
    code: admission.refusal.code,
    message: `${admission.refusal.message.replace(/\.?$/, ".")} Change that value.`,
  }];
}

/** Absent for a record that makes its signer's clones private. */
function scopeOf(audience: Audience): CoverMark["scope"] {
  const ground = audience.is === "private" && audience.ground;
  return ground === "handed" ? ground : ground === "continues" || ground === "sandbox" ? "work" : undefined;
}

export interface Signed extends Omit<Composed, "record"> {
  sealed: Sealed;
  /** The record as its readers get it. For a private one, that is before its encryption. */
  content: RecordContent;
  problems: Problem[];
  /** What may mislead a reader, but does not stop the publication. */
  warnings: string[];
}

/** Writes nothing, so a record with `problems` leaves no trace. `mark` is what the record says of carried code. */
export async function signRecord(gathered: Gathered, mark: CodeMark, inSeries: SaveMark): Promise<Signed> {
  const { workspace, facts, audience, placement, handover: { lines } } = gathered;
  const { seed } = workspace.key!;
  const readers = audience.is === "private" ? audience : undefined;
  const { handover, source, task, log, questions, inherited } = facts;
  const around = surroundingsOf(workspace);
  // Screening drops some paths, so it is given twice as many as a record can list.
  const changed = (await screenPaths(source.changed!.slice(0, 2 * BOUNDS.changed), around)).slice(0, BOUNDS.changed);
  const texts = [handover, source.branch, task, log, questions, inherited?.task, inherited?.decisions];
  const escape = await recordEscaperFor(allText(texts), workspace);
  const { record, privacy, ...sizes } = await composeRecord({ ...facts, mark, source: { ...source, changed } }, escape);
  const [sealed, cautions] = await Promise.all([seal(record, seed), cautionsFor(lines, workspace)]);
  const tooLarge = privacy && tooLargeToEncrypt(record, privacy);
  const found = [
    ...asProblems(cautions),
    ...tooLarge ? [{ code: "continuity.record_malformed", message: tooLarge }] : [],
  ];
  // A private record is screened and admitted in the clear first, which is how its readers will check it.
  const problems = await recordProblems(sealed, found, facts.repository, around);
  const replaces = placement.replaces?.map(({ id }) => id) ?? [];
  return {
    ...sizes,
    sealed: readers && problems.length === 0
      ? await sealPrivately(record, seed, readers.readers, privacy!, {
        replaces,
        ...inSeries,
        scope: scopeOf(audience),
      })
      : sealed,
    content: { ...decodeRecord(sealed.stored).record, ...privacy?.members },
    problems,
    warnings: asWarnings(cautions.filter((caution) => !isBlocking(caution))),
  };
}

export type Outcome = Omit<Published, "handover" | "next"> & { content: RecordContent; was_shown?: boolean };

export function markRepeated(
  { workspace, snapshot, facts, here }: Gathered,
  id: string,
  content: RecordContent,
): Outcome {
  const record = snapshot.local.records.get(id)!;
  const published = { ...snapshot.state.published, [workspace.stateKey]: facts.handover.name };
  const { branches } = withPosition(snapshot.state, workspace.stateKey, { ...snapshot.position!, here });
  saveSnapshot(workspace, snapshot, { branches, published, refusal: refusalAfter(snapshot.state, workspace.stateKey) });
  const notices = !record.completed && facts.task?.outcome === "completed"
    ? ["The task was completed after this record, so others are still offered it. Run majordomus done to tell them."]
    : [];
  return {
    record: snapshot.view(record),
    written: false,
    tip: snapshot.local.tip ?? "",
    notices,
    warnings: [],
    content,
  };
}

/** Saves where the record may go. It comes before the record is stored, since a sync may run in between. */
async function saveDestination({ workspace, placement, audience }: Gathered, id: string): Promise<void> {
  const { leftFor: remote, isStranded, along = [] } = placement;
  if (remote) await changeAddresses(workspace, (all) => all.set(id, { remote, isDelivered: false }));
  if (audience.is === "private") return beginClearances(workspace);
  const kind = audience.is === "words_only" ? "public" : "left";
  await grant(workspace, kind, [id, ...along], isStranded ? NO_REMOTE : remote);
}

/** Gives this clone's records with the new one among them. */
async function addRecord(
  { workspace, snapshot: { local }, intent, inSeries }: Gathered,
  sealed: Sealed,
): Promise<Contents> {
  await keepInStore(workspace, local, inSeries.keeps ? [inSeries.keeps] : []);
  if (intent.isSave) await writeSave(workspace, sealed.stored.id, sealed.bytes);
  else await workspace.store.advance(local, () => ({ put: [sealed], remove: [] }));
  return readLocal(workspace);
}

export async function storeRecord(gathered: Gathered, signed: Signed, code: PreparedCode): Promise<Outcome> {
  const { workspace, snapshot, placement: { leftFor, parent }, facts, audience, here, intent } = gathered;
  const { id } = signed.sealed.stored;
  if (audience.is === "private" && !scopeOf(audience)) markPrivateWork(workspace);
  await saveDestination(gathered, id);
  const local = await keepCode(workspace, code, { record: id, leftFor }, () => addRecord(gathered, signed.sealed));
  const summary = local.records.get(id)!;
  await workspace.store.unlock(local, [summary]);
  await releaseContinued(workspace, code, summary);
  const { position, state, graph } = snapshot;
  if (position && (!parent || parent.id !== graph.surviving(position.record))) passOver(workspace, [position.record]);
  const newest = facts.log.at(-1)?.title;
  const last_decision = newest === undefined
    ? state.last_decision
    : { ...state.last_decision, [workspace.stateKey]: newest };
  const after = snapshotOf(workspace, local, afterPublishing(workspace, state, summary, here), snapshot);
  saveSnapshot(workspace, after, { last_decision });
  if (!intent.isSave) {
    logEvent(workspace, { event: "continuity.published", record: summary.id, handover: facts.handover.name });
  }
  const notices = publicationNotices(signed, !!summary.completed && !facts.ending);
  return {
    record: snapshot.view(summary),
    content: signed.content,
    written: true,
    tip: local.tip ?? "",
    notices,
    warnings: signed.warnings,
  };
}

function publicationNotices({ cut, leftOut }: Omit<Composed, "record">, isCompleted: boolean): string[] {
  return [
    ...cut > 0 ? [`The text of ${count(cut, "decision")} was cut at ${BOUNDS.decisionText} bytes.`] : [],
    ...leftOut > 0 ? [`The record has no room for the oldest ${count(leftOut, "decision")}.`] : [],
    ...isCompleted ? ["Its task is completed, so no other device will be offered it."] : [],
  ];
}
