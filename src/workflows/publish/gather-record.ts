// Gathers all that a new record is made from. It writes nothing but a missing device key and a rebuilt store.
import { listField, textField } from "../../core/notes/fields.ts";
import { formatQuestion } from "../../core/notes/questions.ts";
import { readSections } from "../../core/notes/sections.ts";
import { nameIfFit, type Parent, type RecordFacts } from "../../core/record/compose.ts";
import { BOUNDS, type Source } from "../../core/record/format.ts";
import { isPortablePath } from "../../core/record/portability.ts";
import type { SentQuestion } from "../../core/record/questions.ts";
import { clipBytes, oneLine } from "../../core/text.ts";
import { trustOf } from "../../core/trust.ts";
import { type Checkout, DETACHED, isOnBranch, NO_COMMIT } from "../../host/checkout.ts";
import { type DeviceKey, ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { screenText } from "../../host/screening.ts";
import { readDecisionsIfSound } from "../../host/state/decisions.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { isDerived, isEnding, type Note, writtenAt, writtenOn } from "../../host/state/notes.ts";
import { currentTask, findTask, type Task } from "../../host/state/task.ts";
import { surroundingsOf } from "../../host/surroundings.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { rebuildIfShort } from "../clone/rebuild.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { escaperFor } from "../notes/cautions.ts";
import { questionsToSend } from "../notes/questions.ts";
import { withoutPrivate } from "../private/marks.ts";
import { type Privacy, privacyFor, type PrivacyInput } from "../private/readers.ts";
import { placeInLine, type Placement, type PlacementOptions } from "./choose-parent.ts";

export interface RecordOptions extends PlacementOptions, PrivacyInput {
  issue?: string;
  milestone?: string;
}

export interface Gathered {
  clone: Clone;
  checkout: Checkout;
  snapshot: Snapshot;
  key: DeviceKey;
  placement: Placement;
  facts: RecordFacts;
  /** Absent for a public record. */
  privacy?: Privacy;
  /** Why the decision log could not be read, if it could not. */
  unread?: string;
}

/** `changed` lists every path here. It is screened and cut just before signing. */
export async function sourceState({ changes, branch, head }: Checkout): Promise<Source> {
  const { paths, fingerprint } = await changes.fingerprinted();
  const working_tree = paths.length > 0 ? "dirty" : "clean";
  return { branch: nameIfFit(branch), head, working_tree, changed: paths, changed_total: paths.length, fingerprint };
}

/** A task that was handed over before this branch last resumed belongs to other work. */
function predatesResume(checkout: Checkout, task: Task): boolean {
  for (const entry of entriesHolding(checkout.state, "\"event\"")) {
    if (entry.event === "continuity.resumed" && isOnBranch(checkout, entry)) return true;
    if (entry.task_id === task.id) return false;
  }
  return false;
}

/** The task that the handover names. One that names none goes with this branch's unfinished task, if there is one. */
function taskOf(checkout: Checkout, note: Note): Pick<RecordFacts, "task" | "earlierTitles"> {
  const id = textField(note.fields, "task_id") ?? "none";
  const current = id === "none" ? currentTask(checkout) : undefined;
  const goesOn = current && current.outcome !== "completed" && current.branch === (checkout.branch ?? DETACHED)
    && !predatesResume(checkout, current);
  const task = goesOn ? current : id === "none" ? undefined : findTask(checkout.state, id);
  if (!task) return {};
  const { title, profile, outcome, fields } = task;
  const scope = task.scope.filter(isPortablePath);
  return {
    task: { id: task.id, title, profile, scope: scope.length > 0 ? scope : undefined, outcome },
    earlierTitles: listField(fields, "earlier_titles"),
  };
}

/** A task for work that had none: the first line of its Objective, under an id that a second try gives again. */
function nameOfWork({ body, name }: Note): RecordFacts["ending"] {
  const title = clipBytes(oneLine(readSections(body).objective.split("\n")[0]), BOUNDS.name);
  return { id: `t-${name.slice(0, 16).replace(/\D/g, "")}-${name.slice(-7, -3)}`, title };
}

/** A question that holds a secret or a path of this machine stays here, so that it cannot hold up the handover. */
async function sendable(env: Environment, questions: SentQuestion[]): Promise<SentQuestion[]> {
  if (questions.length === 0) return [];
  const text = questions.map(formatQuestion).join("\n");
  const hits = await screenText((await escaperFor(text, env))(text), await surroundingsOf(env));
  return questions.filter((_, at) => !hits.some(({ line }) => line === at + 1));
}

function unannouncedChoices({ lines, trust }: Snapshot, parent: Parent | undefined): string[] {
  return (lines.byId.get(parent?.line ?? "")?.passedOver ?? [])
    .filter(({ id, key }) => id !== parent!.id && !lines.settled.has(id) && trustOf(trust, key) !== "untrusted")
    .map(({ id }) => id);
}

const UNREAD: Source = { working_tree: "clean", changed: [], changed_total: 0 };

/** With `readsSource` false, the caller fills in `facts.source` later. */
export async function gatherRecord(
  env: Environment,
  note: Note,
  options: RecordOptions,
  readsSource = true,
): Promise<Gathered> {
  const checkout = await env.checkout();
  const key = await ensureDeviceKey(env.variables, env.now());
  const [clone, source] = await Promise.all([openClone(env), readsSource ? sourceState(checkout) : UNREAD]);
  const read = await readSnapshot(clone);
  const snapshot = await rebuildIfShort(clone, read.local) ? await readSnapshot(clone) : read;
  const placement = await placeInLine(clone, snapshot, note, options);
  const privacy = await privacyFor(clone, snapshot, note, options);
  const { log, unread } = readDecisionsIfSound(checkout.state);
  const [branch, head] = [textField(note.fields, "branch"), writtenOn(note)];
  const facts: RecordFacts = {
    repository: clone.identity,
    device: key.device,
    session: currentEpisode(checkout.state, env.variables)?.id,
    now: env.now(),
    handover: {
      body: note.body,
      name: note.name,
      branch: branch === DETACHED ? undefined : branch,
      head: head === NO_COMMIT ? undefined : head,
      created_at: writtenAt(note),
      issue: options.issue,
      milestone: options.milestone,
    },
    source,
    parent: placement.parent,
    ...taskOf(checkout, note),
    ending: isEnding(note) ? nameOfWork(note) : undefined,
    questions: await sendable(env, await questionsToSend(env, placement.parent?.record)),
    log,
    lastPublished: snapshot.state.last_decision?.[checkout.branch ?? DETACHED],
    passedOver: unannouncedChoices(snapshot, placement.parent),
  };
  return {
    clone,
    checkout,
    snapshot,
    key,
    placement,
    privacy,
    unread,
    facts: privacy
      ? { ...facts, privacy: { readers: privacy.readers.length, audience: privacy.audience } }
      : withoutPrivate(checkout, facts, isDerived(note)),
  };
}
