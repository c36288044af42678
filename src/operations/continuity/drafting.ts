// The record that a handover becomes: its source state, task and decisions, within the format's bounds.
import { h32 } from "../../core/crypto/digest.ts";
import { textField } from "../../core/local/fields.ts";
import { boundedDecisions, settlingDecision, taskAndDecisions } from "../../core/record/carried.ts";
import {
  BOUNDS,
  type ContinuityRecord,
  type Decision,
  SCHEMA,
  type Source,
  type TaskRef,
} from "../../core/record/format.ts";
import { isPortablePath } from "../../core/record/portability.ts";
import { seal, type Sealed } from "../../core/record/seal.ts";
import { byteLength, count } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { trustOf } from "../../core/trust.ts";
import { VERSION } from "../../core/version.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { DeviceKey } from "../../host/device.ts";
import { fingerprintedChanges } from "../../host/git/changes.ts";
import { readDecisions } from "../../host/state/decisions.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { type Note, writtenAt } from "../../host/state/notes.ts";
import { currentTask, findTask, type Task } from "../../host/state/task.ts";
import type { Clone } from "./clone.ts";
import type { Standing } from "./standing.ts";

export interface Makings {
  checkout: Checkout;
  key: DeviceKey;
  note: Note;
  source: Source;
  /** The record continued. Its content is absent when the store lacks it. */
  parent?: { id: string; line: string; record?: ContinuityRecord };
  issue?: string;
  milestone?: string;
}

/** Git allows names that the format does not. Such a branch goes unnamed. */
function nameIfFit(name: string | undefined, absent?: string): string | undefined {
  return name && name !== absent && byteLength(name) <= BOUNDS.name && !/\p{Cc}/u.test(name) ? name : undefined;
}

/** `changed` still holds every path. */
export async function sourceState({ git, branch, head }: Checkout): Promise<Source> {
  const { paths, fingerprint } = await fingerprintedChanges(git);
  const working_tree = paths.length > 0 ? "dirty" : "clean";
  return { branch: nameIfFit(branch), head, working_tree, changed: paths, changed_total: paths.length, fingerprint };
}

/** A task that was handed over before the last resume belongs to other work. */
function predatesResume({ state }: Checkout, task: Task): boolean {
  for (const { event, task_id } of entriesHolding(state, "\"event\"")) {
    if (event === "continuity.resumed") return true;
    if (task_id === task.id) return false;
  }
  return false;
}

export function ownTask({ checkout, note }: Makings): TaskRef | undefined {
  const id = textField(note.fields, "task_id") ?? "none";
  const current = id === "none" ? currentTask(checkout.state) : undefined;
  const goesOn = current && current.outcome !== "completed" && current.fields.branch === (checkout.branch ?? DETACHED)
    && !predatesResume(checkout, current);
  const task = id === "none" ? goesOn ? current : undefined : findTask(checkout.state, id);
  const scope = task?.scope.filter(isPortablePath);
  return task
    && {
      id: task.id,
      title: task.title,
      profile: task.profile,
      scope: scope?.length ? scope : undefined,
      outcome: task.outcome,
    };
}

/** The divergence of this line that was settled in this clone, and that no record tells of yet. */
function settlement({ lines, trust }: Standing, { parent }: Makings, date: string): Decision[] {
  const passed = lines.byId.get(parent?.line ?? "")?.passedOver
    .filter(({ id, key }) => id !== parent!.id && !lines.settled.has(id) && trustOf(trust, key) !== "untrusted");
  return passed?.length ? [settlingDecision(date, parent!.id, passed.map(({ id }) => id))] : [];
}

/** Signs the record, shedding its oldest decisions and then its list of paths until the file fits. */
export async function draftRecord(
  clone: Clone,
  standing: Standing,
  makings: Makings,
): Promise<Sealed & { notices: string[] }> {
  const { checkout, key, note, source, parent } = makings;
  const now = timestamp(clone.env.now());
  const carried = taskAndDecisions({
    task: ownTask(makings),
    log: readDecisions(checkout.state),
    parent: parent?.record,
  });
  const all = [...carried.decisions, ...settlement(standing, makings, now.slice(0, 10))];
  const { decisions, notices } = boundedDecisions(all);
  const session = currentEpisode(checkout.state, clone.env.variables)?.id;
  const head = textField(note.fields, "head");
  const changed = [...source.changed ?? []];
  const record: ContinuityRecord = {
    schema: SCHEMA,
    repository: clone.identity,
    device: key.device,
    session,
    episode: session ? "open" : "none",
    line: parent?.line,
    parent: parent?.id,
    published_at: now,
    producer: VERSION,
    source: { ...source, changed },
    task: carried.task,
    decisions,
    handover: {
      id: await h32(note.body),
      task: carried.task?.id,
      issue: makings.issue ?? parent?.record?.handover.issue,
      milestone: makings.milestone ?? parent?.record?.handover.milestone,
      branch: nameIfFit(textField(note.fields, "branch"), DETACHED),
      head: head === NO_COMMIT ? undefined : head,
      created_at: writtenAt(note),
      name: nameIfFit(note.name),
      body: note.body,
    },
  };
  const size = (): number => byteLength(JSON.stringify({ record }, null, 2)) + ENVELOPE_BYTES;
  while (size() > BOUNDS.file && decisions.length + changed.length > 0) decisions.shift() ?? changed.pop();
  const shed = all.length - decisions.length;
  if (shed > 0) notices.push(`The record has no room for the oldest ${count(shed, "decision")}, which stay here.`);
  return { ...await seal(record, key.seed), notices };
}

/** The id, key and signature around a record in its file. */
const ENVELOPE_BYTES = 320;
