// From a saved handover to a record in the local store: gather, sign, store. Nothing reaches git until the finished
// bytes have been admitted.
import { MARK_BYTES } from "../../core/code/mark.ts";
import { Failure } from "../../core/failure.ts";
import { type Problem, refusal } from "../../core/notes/problems.ts";
import { handoverRoom, MOST_READERS } from "../../core/private/cover.ts";
import { isRepeat } from "../../core/record/compose.ts";
import { BOUNDS, type ContinuityRecord } from "../../core/record/format.ts";
import type { Published } from "../../core/results/publish.ts";
import { byteLength } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { describeSetAside } from "../../core/wording/code.ts";
import { describeUnconfirmed } from "../../core/wording/private.ts";
import { publicationNotices } from "../../core/wording/sync.ts";
import { DETACHED } from "../../host/checkout.ts";
import { ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { logEvent } from "../../host/state/log-event.ts";
import { isDerived, type Note } from "../../host/state/notes.ts";
import { changeAddresses } from "../../host/store/addresses.ts";
import { passOver } from "../../host/store/passed.ts";
import { notePrivateWork } from "../../host/store/private-work.ts";
import { writeFiles } from "../../host/store/tree.ts";
import { beginClearances, grant, NO_REMOTE } from "../clone/clearances.ts";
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
import { keepUntakenCode } from "../code/keep-untaken.ts";
import { fitHandover, fitUnattended, type Written } from "../notes/fit.ts";
import { judgePrivacy, notePrivacyFlags } from "../private/privacy-of-record.ts";
import { readersNow } from "../private/readers.ts";
import { type Gathered, gatherRecord, readWhole, type RecordOptions, sourceState } from "./gather-record.ts";
import { savedHandover } from "./saved-handover.ts";
import { type Signed, signRecord } from "./sign-record.ts";

export interface PublishInput extends RecordOptions, CarryInput {
  /** The name of a handover other than the latest. */
  handover?: string;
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

/** Comes before the record is stored, so that a sync which runs meanwhile knows where it may go. */
async function address({ clone, placement, privacy, isWordsOnly }: Gathered, id: string): Promise<void> {
  const { leftFor: remote, isStranded, along = [] } = placement;
  if (remote) await changeAddresses(clone.repository, (all) => all.set(id, { remote, isDelivered: false }));
  if (privacy) await beginClearances(clone);
  else await grant(clone, isWordsOnly ? "public" : "left", [id, ...along], isStranded ? NO_REMOTE : remote);
}

async function store(gathered: Gathered, signed: Signed, code: CodeBeside): Promise<Outcome> {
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

/** Gives the record that this checkout stands on, if a new one would say nothing more. Its code is then sent again. */
async function repeatedRecord(
  { clone, checkout, snapshot, facts, privacy, placement: { current, leftFor } }: Gathered,
  code: CodeBeside,
  { new_line }: PublishInput,
): Promise<{ id: string; record: ContinuityRecord } | undefined> {
  const isOwn = current?.key === clone.trust.ownKey && !(new_line && current?.parent);
  const whole = isOwn ? await readWhole(clone, snapshot, current) : undefined;
  if (!whole || whole.audience !== privacy?.audience || !isRepeat(facts, whole.record)) return undefined;
  const earlier = { id: current!.id, record: whole.record };
  return await repeatCode(checkout, code, { ...earlier, leftFor }) ? earlier : undefined;
}

async function codeFor(
  { clone, snapshot, facts, privacy, placement, isWordsOnly }: Gathered,
  options: PublishInput,
): Promise<CodeBeside> {
  if (isWordsOnly && options.carry) {
    const message =
      "--public sends only words from private work, so nothing was published. Leave out --carry or --public.";
    throw new Failure("usage", "usage", message);
  }
  if (isWordsOnly) return { mark: {}, problems: [] };
  const isLast = facts.ending !== undefined || facts.task?.outcome === "completed";
  return await prepareCode(clone, options, {
    local: snapshot.local,
    leftFor: placement.leftFor,
    readers: privacy?.readers,
    isLast,
  });
}

async function publishOnce(env: Environment, { note, lines }: Written, options: PublishInput): Promise<Outcome> {
  const gathered = await gatherRecord(env, note, options);
  const { clone, snapshot, facts, key, unread, privacy, isWordsOnly, placement } = gathered;
  const code = await codeFor(gathered, options);
  if (code.problems.length > 0) refuse(gathered, note, code.problems);
  facts.source = await sourceState(gathered);
  const repeated = await repeatedRecord(gathered, code, options);
  let outcome: Outcome;
  if (repeated) {
    if (placement.along) await grant(clone, "left", placement.along, placement.leftFor);
    outcome = noteRepeat(gathered, repeated.id, repeated.record);
  } else {
    const replaces = placement.replaces?.map(({ id }) => id) ?? [];
    const signed = await signRecord(
      env,
      { ...facts, mark: code.mark },
      key.seed,
      lines,
      privacy && { ...privacy, replaces },
    );
    if (signed.problems.length > 0) refuse(gathered, note, signed.problems);
    const ends = signed.content.task?.outcome === "completed" ? placement.parent : undefined;
    const { backups, problems } = await keepUntakenCode(clone, snapshot, ends, options.leftFor);
    if (problems.length > 0) refuse(gathered, note, problems);
    outcome = { ...await store(gathered, signed, code), backups: backups.length > 0 ? backups : undefined };
  }
  if (unread) outcome.warnings.push(`No decision of this checkout was published. ${unread}`);
  if (privacy?.unconfirmed.length) outcome.warnings.push(describeUnconfirmed(privacy.unconfirmed));
  outcome.notices.push(...code.setAside?.map(describeSetAside) ?? []);
  const audience = { readers: privacy?.names, private_because: privacy?.ground, words_only: isWordsOnly || undefined };
  return { ...outcome, ...audience, code: code.result };
}

/** How much of a record's body the handover's text cannot use. */
async function spareBytes(env: Environment, input: PublishInput): Promise<number> {
  await ensureDeviceKey(env.variables, env.now());
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  if ((await judgePrivacy(clone, snapshot, input)).is !== "private") {
    return await isCarrying(env, input) ? MARK_BYTES : 0;
  }
  const { readers, unconfirmed } = await readersNow(clone, snapshot, input, false);
  return BOUNDS.body - handoverRoom(Math.min(MOST_READERS, readers.length + unconfirmed.length));
}

/** Nobody is there to shorten a handover that goes by itself, and nobody wrote a derived one. */
async function fitted(env: Environment, meant: Written, input: PublishInput): Promise<Written> {
  if (input.fit) return fitHandover(meant, env, await spareBytes(env, input));
  const mayBeTooLong = byteLength(meant.note.body) > handoverRoom(MOST_READERS) / 2;
  const isUnattended = input.isAutomatic || isDerived(meant.note);
  return isUnattended && mayBeTooLong ? fitUnattended(meant, env, await spareBytes(env, input)) : meant;
}

export async function publishHandover(
  env: Environment,
  input: PublishInput,
): Promise<{ publish: Published; record: ContinuityRecord }> {
  const checkout = await env.checkout();
  await notePrivacyFlags(env, input);
  return checkout.state.locked("continuity", async () => {
    const written = await fitted(env, input.written ?? await savedHandover(env, input.handover), input);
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
