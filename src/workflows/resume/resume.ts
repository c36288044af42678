// Brings a record into this checkout. The position is saved last, so a run that was cut short is simply run again.
import { basename } from "node:path";
import { withoutCodeMark } from "../../core/code/mark.ts";
import { headingOf } from "../../core/notes/decisions.ts";
import { isReady, type ResumePlan } from "../../core/plan/plan.ts";
import { CARRIED, decisionsOf, PRIVATE_LINE } from "../../core/record/carried.ts";
import type { StoredRecord } from "../../core/record/format.ts";
import type { Resumed } from "../../core/results/resume.ts";
import type { Position } from "../../core/results/store.ts";
import { oneLine } from "../../core/text.ts";
import { fileStamp, timestamp } from "../../core/time.ts";
import { isOwnDevice, trustOf } from "../../core/trust.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { appendDecisions, readDecisions } from "../../host/state/decisions.ts";
import { statePath } from "../../host/state/directory.ts";
import { keepBranchWork } from "../../host/state/follow-branch.ts";
import { LenientReader } from "../../host/state/lenient-reader.ts";
import { logEvent, ownerOf } from "../../host/state/log-event.ts";
import { branchKey, readNote, writeNote } from "../../host/state/notes.ts";
import { passOver } from "../../host/store/passed-over.ts";
import { notePrivateWork } from "../../host/store/private-work.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { saveSnapshot, unlistedIn } from "../clone/save-snapshot.ts";
import { readSnapshot, type Snapshot, snapshotOf, withPosition } from "../clone/snapshot.ts";
import { receiveQuestions } from "../notes/questions.ts";
import { makePlan, type PlanInput } from "./make-plan.ts";

/**
 * Saves the record's handover as a local note, and returns its path. The file's name takes only hex digits from the
 * record, so a record cannot choose where it is written.
 */
function carryHandover(
  { env, trust }: Clone,
  checkout: Checkout,
  { id, public_key, record }: StoredRecord,
  plan: ResumePlan,
): string {
  const { source, handover, device, task } = record;
  const ending = `--continuity--${branchKey(checkout.branch ?? DETACHED)}--${(source.head ?? NO_COMMIT).slice(0, 7)}`
    + `--${id.slice(0, 16)}.md`;
  const written = checkout.state.list("handovers").find((name) =>
    name.endsWith(ending) && readNote(checkout, "handover", name)
  );
  if (written) return statePath(`handovers/${written}`);
  const fields = {
    created_at: handover.created_at ?? record.published_at,
    worktree: `continuity:${device.node}`,
    head: source.head ?? NO_COMMIT,
    authored_head: plan.written_on,
    working_tree: source.working_tree,
    changed_total: String(source.changed_total),
    same_edits: plan.source?.same_uncommitted_work ? "true" : undefined,
    code_carried: plan.record?.code ? "true" : undefined,
    decisions_left_out: plan.decisions_left_out?.toString(),
    continuity_record: id,
    continuity_device: device.label,
    continuity_trust: trustOf(trust, public_key),
  };
  const draft = {
    body: withoutCodeMark(handover.body),
    task,
    owner: ownerOf(env),
    changed: source.changed ?? [],
    fields,
  };
  const name = fileStamp(env.now()) + ending;
  // A damaged copy from the same second has this name.
  checkout.state.remove(`handovers/${name}`);
  return writeNote(checkout, "handover", env.now(), draft, name).path;
}

function carryDecisions({ state }: Checkout, { id, record }: StoredRecord, isPrivate = false): number {
  const known = new Set(readDecisions(state).map(({ title }) => headingOf(title)));
  const origin = `${CARRIED}: continuity ${id.slice(0, 16)} from ${oneLine(record.device.label)}`;
  const fresh = decisionsOf(record).decisions.filter(({ title }) =>
    !known.has(headingOf(title)) && known.add(headingOf(title))
  );
  appendDecisions(
    state,
    fresh.map(({ title, text }) => ({ title, text: `${text.trimEnd()}\n${origin}\n${isPrivate ? PRIVATE_LINE : ""}` })),
  );
  return fresh.length;
}

/**
 * The records that resuming `id` decides against: the line's other heads if `id` was named, and the old position if
 * `id` does not continue it.
 */
function passedOver({ graph, lines, position }: Snapshot, id: string, isNamed: boolean): string[] {
  const record = graph.records.get(id)!;
  const { live, untrusted } = lines.byId.get(record.line)!;
  const rivals = isNamed ? graph.sortAround(id, [...live, ...untrusted]).rivals.map((rival) => rival.id) : [];
  return position && !graph.reaches(record, position.record) ? [...rivals, position.record] : rivals;
}

export async function resumeRecord(env: Environment, input: PlanInput): Promise<Resumed> {
  const [checkout, clone] = await Promise.all([env.checkout(), openClone(env)]);
  return checkout.state.locked("continuity", async () => {
    const snapshot = await readSnapshot(clone);
    const { plan, stored } = await makePlan(clone, snapshot, input);
    if (!stored || !isReady(plan)) return { resumed: false, plan, decisions_carried: 0 };
    const isPrivate = plan.record!.private_for !== undefined;
    const private_line = isPrivate && !isOwnDevice(clone.trust, stored.public_key) || undefined;
    if (isPrivate && !private_line) notePrivateWork(checkout);
    const decisions_carried = carryDecisions(checkout, stored, private_line);
    const handover = carryHandover(clone, checkout, stored, plan);
    // The questions are logged before the resume, or they would count as work done since.
    await new LenientReader().attempt(() => receiveQuestions(env, stored.record, basename(handover)));
    await logEvent(env, { event: "continuity.resumed", record: stored.id, handover_path: handover, private_line });
    passOver(checkout, passedOver(snapshot, stored.id, typeof input.record === "string"), stored.id);
    const position: Position = { line: plan.record!.line, record: stored.id, via: "resumed", at: timestamp(env.now()) };
    const state = withPosition(snapshot.state, checkout.branch ?? DETACHED, position);
    const after = snapshotOf(clone, snapshot.local, state, snapshot.merged);
    saveSnapshot(clone, after, { refusal: undefined, unlisted: await unlistedIn(clone, after) });
    await keepBranchWork(checkout, { withPosition: true });
    return { resumed: true, plan, handover, decisions_carried, position };
  });
}
