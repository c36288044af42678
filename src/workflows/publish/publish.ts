// From a saved handover to a record in the local store: gather, sign, store. Nothing reaches git until the finished
// bytes have been admitted.
import { MARK_BYTES } from "../../core/code/mark.ts";
import { Failure } from "../../core/failure.ts";
import { textField } from "../../core/notes/fields.ts";
import { type Problem, refusal } from "../../core/notes/problems.ts";
import { handoverRoom } from "../../core/private/cover.ts";
import { isRepeat } from "../../core/record/compose.ts";
import { asWritten } from "../../core/record/escapes.ts";
import { BOUNDS, type ContinuityRecord } from "../../core/record/format.ts";
import { summarise } from "../../core/record/summary.ts";
import type { Published } from "../../core/results/publish.ts";
import { timestamp } from "../../core/time.ts";
import { describeUnconfirmed } from "../../core/wording/private.ts";
import { publicationNotices } from "../../core/wording/sync.ts";
import { DETACHED } from "../../host/checkout.ts";
import { ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { logEvent } from "../../host/state/log-event.ts";
import type { Note } from "../../host/state/notes.ts";
import { changeAddresses } from "../../host/store/addresses.ts";
import { passOver } from "../../host/store/passed.ts";
import { writeFiles } from "../../host/store/tree.ts";
import { openClone } from "../clone/open-clone.ts";
import { onSoundStore } from "../clone/rebuild.ts";
import { saveSnapshot } from "../clone/save-snapshot.ts";
import { afterPublishing, readSnapshot, snapshotOf } from "../clone/snapshot.ts";
import {
  type CarryInput,
  type CodeBeside,
  isCarrying,
  keepCode,
  prepareCode,
  releaseContinued,
  repeatCode,
} from "../code/beside-record.ts";
import { fitHandover, type Written } from "../notes/fit.ts";
import { markBranchPublic, markPrivate } from "../private/marks.ts";
import { notePrivacyFlags, privacyFor } from "../private/readers.ts";
import { type Gathered, gatherRecord, type RecordOptions, sourceState } from "./gather-record.ts";
import { savedHandover } from "./saved-handover.ts";
import { type Signed, signRecord } from "./sign-record.ts";

export interface PublishInput extends RecordOptions, CarryInput {
  /** The name of a handover other than the latest. */
  handover?: string;
  /** A handover that was written a moment ago, so that messages can give the lines as they were typed. */
  written?: Written;
  fit?: boolean;
}

type Outcome = Omit<Published, "handover" | "next"> & { content: ContinuityRecord };

function noteRepeat({ clone, checkout, snapshot, facts }: Gathered, id: string, content: ContinuityRecord): Outcome {
  const record = snapshot.local.records.get(id)!;
  const published = { ...snapshot.state.published, [checkout.branch ?? DETACHED]: facts.handover.name };
  saveSnapshot(clone, snapshot, { published, refusal: undefined });
  const notices = !record.completed && facts.task?.outcome === "completed"
    ? ["The task was completed after this record, so others are still offered it. Run majordomus done to tell them."]
    : [];
  return { record: snapshot.view(record), written: false, tip: snapshot.local.tip!, notices, warnings: [], content };
}

/** The refusal is saved too, so that the next briefing says why the handover stayed here. */
function refuse({ clone, snapshot, facts }: Gathered, note: Note, problems: Problem[]): never {
  const { code, message: causes } = refusal(problems, "Nothing was published");
  const message = `${causes}\nThe handover is saved in ${note.path}.`;
  saveSnapshot(clone, snapshot, { refusal: { handover: note.name, code, message, at: timestamp(facts.now) } });
  throw new Failure("declined", code, message);
}

async function store(
  { clone, checkout, snapshot, placement, facts, privacy }: Gathered,
  signed: Signed,
  code: CodeBeside,
): Promise<Outcome> {
  const { env, repository } = clone;
  const summary = summarise(asWritten(signed.sealed.stored));
  if (privacy) markPrivate(checkout, signed.content, facts.task);
  const { leftFor: remote, parent } = placement;
  // The address is saved first, because a sync that runs meanwhile would send a record that has none anywhere.
  if (remote) await changeAddresses(repository, (all) => all.set(summary.id, { remote, isDelivered: false }));
  await keepCode(checkout, code, summary.id, remote);
  const put = await writeFiles(repository, [signed.sealed]);
  const local = await clone.store.advance(snapshot.local, () => ({ put, remove: [] }));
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
    record: snapshot.view(local.records.get(summary.id)!),
    content: signed.content,
    written: true,
    tip: local.tip!,
    notices,
    warnings: signed.warnings,
  };
}

async function publishOnce(env: Environment, { note, lines }: Written, options: PublishInput): Promise<Outcome> {
  // The fingerprint reads every changed file, so code that is too large is refused before that.
  const mayCarry = await isCarrying(env, options);
  const gathered = await gatherRecord(env, note, options, !mayCarry);
  const { checkout, snapshot: { local }, facts, key, unread, privacy, placement: { current, leftFor } } = gathered;
  const code = await prepareCode(env, options, {
    local,
    leftFor,
    readers: privacy?.readers,
    isLast: facts.ending !== undefined || facts.task?.outcome === "completed",
  });
  if (code.problems.length > 0) refuse(gathered, note, code.problems);
  if (mayCarry) facts.source = await sourceState(checkout);
  const mayRepeat = current?.record && !(options.new_line && current.record.parent)
    && current.audience === privacy?.audience;
  let outcome: Outcome;
  if (
    mayRepeat && isRepeat(facts, current.record!)
    && await repeatCode(checkout, code, { id: current.id, record: current.record!, leftFor })
  ) {
    outcome = noteRepeat(gathered, current.id, current.record!);
  } else {
    const signed = await signRecord(env, { ...facts, mark: code.mark }, key.seed, lines, privacy);
    if (signed.problems.length > 0) refuse(gathered, note, signed.problems);
    outcome = await store(gathered, signed, code);
  }
  if (unread) outcome.warnings.push(`No decision of this checkout was published. ${unread}`);
  if (options.public) markBranchPublic(checkout, textField(note.fields, "task_id"));
  if (privacy?.unconfirmed.length) outcome.warnings.push(describeUnconfirmed(privacy.unconfirmed));
  return { ...outcome, code: code.result, readers: privacy?.names };
}

/** How much of a record's body the handover's text cannot use. */
async function spareBytes(env: Environment, note: Note, input: PublishInput): Promise<number> {
  await ensureDeviceKey(env.variables, env.now());
  const clone = await openClone(env);
  const privacy = await privacyFor(clone, await readSnapshot(clone), note, input, false);
  if (!privacy) return await isCarrying(env, input) ? MARK_BYTES : 0;
  return BOUNDS.body - handoverRoom(privacy.readers.length + privacy.unconfirmed.length);
}

export async function publishHandover(
  env: Environment,
  input: PublishInput,
): Promise<{ publish: Published; record: ContinuityRecord }> {
  const checkout = await env.checkout();
  await notePrivacyFlags(env, input);
  return checkout.state.locked("continuity", async () => {
    const meant = input.written ?? await savedHandover(env, input.handover);
    const written = input.fit ? await fitHandover(meant, env, await spareBytes(env, meant.note, input)) : meant;
    const tell = ({ notices, warnings }: Pick<Written, "notices" | "warnings">): void => {
      for (const notice of notices) env.terminal.notice(`note: ${notice}`);
      for (const warning of warnings) env.terminal.notice(`warning: ${warning}`);
    };
    tell(written);
    const { content, ...outcome } = await onSoundStore(env, () => publishOnce(env, written, input));
    tell(outcome);
    const publish = {
      ...outcome,
      notices: [...written.notices, ...outcome.notices],
      warnings: [...written.warnings, ...outcome.warnings],
      handover: written.note.path,
      next: ["majordomus continuity sync"],
    };
    return { publish, record: content };
  });
}
