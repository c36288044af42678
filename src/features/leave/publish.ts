// From a saved handover to a record in the local store: gather, sign, store. Nothing reaches git until the finished
// bytes have been admitted.
import { Failure } from "../../core/failure.ts";
import { type Problem, refusal } from "../../core/handover/problems.ts";
import { describeUnconfirmed } from "../../core/privacy/wording.ts";
import { isRepeat } from "../../core/record/compose.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import { timestamp } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import type { Note } from "../../workspace/state/notes.ts";
import { keepUntakenCode } from "../carry/backup.ts";
import { type CarryInput, type CodeBeside, prepareCode, repeatCode } from "../carry/publish.ts";
import { describeSetAside } from "../carry/wording.ts";
import type { Written } from "../notes/fit.ts";
import { saveSnapshot } from "../offers/save.ts";
import { grant } from "../privacy/clearances.ts";
import { notePrivacyFlags } from "../privacy/record.ts";
import { onSoundStore } from "../sync/rebuild.ts";
import { readWhole } from "./belongings.ts";
import { fitToRecord } from "./fit-to-record.ts";
import { type Gathered, gatherRecord, sourceState } from "./gather-record.ts";
import type { Published } from "./results.ts";
import { savedHandover } from "./saved-handover.ts";
import type { RecordOptions } from "./settle-record.ts";
import { signRecord } from "./sign-record.ts";
import { noteRepeat, type Outcome, storeRecord } from "./store-record.ts";

export interface PublishInput extends RecordOptions, CarryInput {
  /** The name of a handover other than the latest. */
  handover?: string;
  fit?: boolean;
}

/** The refusal is saved too, so that the next briefing says why the handover stayed here. */
function refuse({ clone, snapshot, facts }: Gathered, note: Note, problems: Problem[]): never {
  const { code, message: causes } = refusal(problems, "Nothing was published");
  const message = `${causes}\nThe handover is saved in ${note.path}.`;
  saveSnapshot(clone, snapshot, { refusal: { handover: note.name, code, message, at: timestamp(facts.now) } });
  throw new Failure("declined", code, message);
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
    outcome = { ...await storeRecord(gathered, signed, code), backups: backups.length > 0 ? backups : undefined };
  }
  if (unread) outcome.warnings.push(`No decision of this checkout was published. ${unread}`);
  if (privacy?.unconfirmed.length) outcome.warnings.push(describeUnconfirmed(privacy.unconfirmed));
  outcome.notices.push(...code.setAside?.map(describeSetAside) ?? []);
  const audience = { readers: privacy?.names, private_because: privacy?.ground, words_only: isWordsOnly || undefined };
  return { ...outcome, ...audience, code: code.result };
}

export async function publishHandover(
  env: Environment,
  input: PublishInput,
): Promise<{ publish: Published; record: ContinuityRecord }> {
  const checkout = await env.checkout();
  await notePrivacyFlags(env, input);
  return checkout.state.locked("continuity", async () => {
    const written = await fitToRecord(env, input.written ?? await savedHandover(env, input.handover), input);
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
