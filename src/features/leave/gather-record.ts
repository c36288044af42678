// Gathers all that a new record is made from: its words, its source, and its task, decisions and questions.
import { handoverRoom, MARK_BYTES, type RecordContent, type SentQuestion } from "../../core/codec/content.ts";
import { nameIfFit, withUnsentWords } from "../../core/codec/encode.ts";
import { readSections } from "../../core/handover/sections.ts";
import type { CheckoutMark } from "../../core/lineage/views.ts";
import { shortKey } from "../../core/people/handed.ts";
import type { RecordFacts } from "../../core/record/compose.ts";
import { BOUNDS, type Source } from "../../core/record/format.ts";
import { isPortablePath } from "../../core/record/portability.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { isPrivateDecision } from "../../core/state/decisions.ts";
import { listField, textField } from "../../core/state/fields.ts";
import { formatQuestion } from "../../core/state/questions.ts";
import { clipBytes, oneLine } from "../../core/text.ts";
import { trustOf } from "../../core/trust.ts";
import { screenText } from "../../host/screening.ts";
import { readDecisionsIfSound } from "../../workspace/state/decisions.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { findEntries } from "../../workspace/state/ledger.ts";
import { isEnding, type Note, writtenAt, writtenOn } from "../../workspace/state/notes.ts";
import { currentTask, findTask, type Task } from "../../workspace/state/task.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import { branchOfKey, isOnBranch, NO_COMMIT, surroundingsOf, type Workspace } from "../../workspace/workspace.ts";
import { recordEscaperFor } from "../notes/cautions.ts";
import type { WrittenHandover } from "../notes/fit.ts";
import type { Audience } from "../privacy/readers.ts";
import { questionsToSend } from "../questions/questions.ts";
import { quotesToSend } from "../quotes/send.ts";
import type { Placement } from "./choose-parent.ts";
import type { Intent } from "./intent.ts";
import type { InSeries } from "./place-in-series.ts";

/** A publication whose readers, parent and remote are settled. Later steps take it as it is. */
export interface Settled {
  workspace: WithStore;
  intent: Intent;
  snapshot: Snapshot;
  audience: Audience;
  placement: Placement;
  inSeries: InSeries;
  handover: WrittenHandover;
  /** The checkout as it was before anything was read from it, with automatic sync on. */
  here?: CheckoutMark;
}

/** A task that was handed over before this branch last resumed belongs to other work. */
function predatesResume(workspace: Workspace, task: Task): boolean {
  for (const entry of findEntries(workspace.state)) {
    if (entry.event === "continuity.resumed" && isOnBranch(workspace, entry)) return true;
    if (entry.task_id === task.id) return false;
  }
  return false;
}

/** The task that the handover names. One that names none goes with this branch's unfinished task, if there is one. */
function taskOf(
  workspace: Workspace,
  note: Note,
  withdrawn: WithdrawnWords,
): Pick<RecordFacts, "task" | "earlierTitles"> {
  const id = textField(note.fields, "task_id") ?? "none";
  const current = id === "none" ? currentTask(workspace) : undefined;
  const goesOn = current && current.outcome !== "completed" && current.branch === workspace.stateKey
    && !predatesResume(workspace, current);
  const named = id === "none" ? undefined : findTask(workspace.state, id);
  const task = withdrawn.taskUnlessWithdrawn(goesOn ? current : named);
  if (!task) return {};
  const { title, profile, outcome, fields } = task;
  const scope = task.scope.filter(isPortablePath);
  return {
    task: { id: task.id, title, profile, scope: scope.length > 0 ? scope : undefined, outcome },
    earlierTitles: listField(fields, "earlier_titles"),
  };
}

/** A task for work that had none: the first line of its Objective, under an id that a second try gives again. */
function taskFromObjective({ body, name }: Note): RecordFacts["ending"] {
  const title = clipBytes(oneLine(readSections(body).objective.split("\n")[0]), BOUNDS.name);
  return { id: `t-${name.slice(0, 16).replace(/\D/g, "")}-${name.slice(-7, -3)}`, title };
}

/** A question that holds a secret or a path of this machine stays here, so that it cannot hold up the handover. */
async function sendable(workspace: Workspace, questions: SentQuestion[]): Promise<SentQuestion[]> {
  if (questions.length === 0) return [];
  const text = questions.map(formatQuestion).join("\n");
  const hits = await screenText((await recordEscaperFor(text, workspace))(text), surroundingsOf(workspace));
  return questions.filter((_, at) => !hits.some(({ line }) => line === at + 1));
}

/**
 * The trusted heads that were passed over for `parent`, and that no record says were passed over yet. Work that goes on
 * after its line has ended passes over that ending, or the sides that ended with it. A last record passes over every
 * other side, since no fork is left to settle.
 */
export function unannouncedChoices(
  { lines, trust }: Snapshot,
  parent: RecordSummary | undefined,
  isLast = false,
): string[] {
  const { passedOver = [], live = [] } = lines.byId.get(parent?.line ?? "") ?? {};
  return [...passedOver, ...live.filter(({ completed }) => isLast || completed || parent!.completed)]
    .filter(({ id, key }) => id !== parent!.id && !lines.settled.has(id) && trustOf(trust, key) !== "untrusted")
    .map(({ id }) => id);
}

/**
 * Reads all of a record, unless its signer is no longer trusted. The task and decisions of such a record must not go
 * on under this device's signature.
 */
export async function readWhole(
  { store, trust }: WithStore,
  { local }: Snapshot,
  summary: RecordSummary | undefined,
): Promise<{ record: RecordContent; audience?: string } | undefined> {
  if (!summary || summary.key !== trust.ownKey && trustOf(trust, summary.key) === "untrusted") return undefined;
  const whole = await store.admitAgain(local, summary.id);
  return "stored" in whole && !whole.isLocked ? { record: whole.stored.record, audience: whole.audience } : undefined;
}

/** What `--public` sent holds no task or decision, so a private record takes those from the private one before it. */
async function inheritance(
  { workspace, snapshot, placement, audience }: Settled,
): Promise<RecordContent | undefined> {
  const isPrivate = audience.is === "private";
  const { inheritsFrom: nearest } = placement;
  if (nearest?.readers && !isPrivate) return undefined;
  const record = (await readWhole(workspace, snapshot, nearest))?.record;
  if (!isPrivate || record && record.decisions.length + record.questions.length > 0) return record;
  let earlier = nearest;
  while (earlier && !earlier.readers && earlier.task === undefined) earlier = snapshot.graph.parentOf(earlier);
  if (earlier === nearest || !earlier?.readers) return record;
  return (await readWhole(workspace, snapshot, earlier))?.record ?? record;
}

type Belongings = Omit<RecordFacts, "repository" | "device" | "session" | "now" | "handover" | "source" | "parent">;

/** All that a record holds beside its words and its source. */
async function belongingsOf(settled: Settled): Promise<{ belongings: Belongings; unread?: string }> {
  const { workspace, intent, snapshot, placement, audience, handover: { note } } = settled;
  const [inherited, withdrawn] = await Promise.all([inheritance(settled), WithdrawnWords.read(workspace)]);
  const { log, unread } = intent.ends ? { log: [], unread: undefined } : readDecisionsIfSound(workspace);
  const asked = intent.ends ? inherited?.questions ?? [] : await questionsToSend(workspace, inherited);
  const questions = asked.filter(({ text }) => !withdrawn.hasQuestion(text));
  const belongings = {
    inherited,
    ...!intent.ends && taskOf(workspace, note, withdrawn),
    ending: isEnding(note) ? taskFromObjective(note) : undefined,
    questions: await sendable(workspace, questions),
    log: withdrawn.otherDecisions(log).filter((decision) => audience.is === "private" || !isPrivateDecision(decision)),
    lastPublished: snapshot.state.last_decision?.[workspace.stateKey],
    passedOver: unannouncedChoices(snapshot, placement.parent, isEnding(note)),
    privacy: audience.is === "private"
      ? {
        readers: audience.readers.length,
        audience: audience.digest,
        members: {
          read_by: audience.readers.map(shortKey),
          to: audience.recipient?.keys.map(shortKey),
          ...await quotesToSend(workspace, audience.readers, note),
        },
      }
      : undefined,
  };
  return { belongings, unread };
}

export interface Gathered extends Settled {
  facts: RecordFacts;
  /** Why the decision log could not be read, if it could not. */
  unread?: string;
}

/** `changed` lists every path here. It is screened and cut just before signing. */
export async function sourceState({ workspace: { changes, branch, head }, audience }: Settled): Promise<Source> {
  const { paths, fingerprint } = await changes.fingerprinted();
  const working_tree = paths.length > 0 ? "dirty" : "clean";
  const files = audience.is === "words_only" ? { changed: [] } : { changed: paths, fingerprint };
  return { branch: nameIfFit(branch), head, working_tree, changed_total: paths.length, ...files };
}

async function wordsOf(
  { workspace, snapshot, placement: { unsaid = [] }, audience, handover }: Settled,
): Promise<string> {
  const { body } = handover.note;
  if (audience.is !== "private") return body;
  const wholes = await Promise.all(unsaid.map((record) => readWhole(workspace, snapshot, record)));
  const earlier = wholes.flatMap((whole) => whole?.record.handover.body ?? []);
  return withUnsentWords(body, earlier, handoverRoom(audience.readers.length) - MARK_BYTES);
}

const SOURCE_NOT_YET_READ: Source = { working_tree: "clean", changed: [], changed_total: 0 };

/** The caller fills in `facts.source`, which reads every changed file, once nothing else refuses the record. */
export async function gatherRecord(settled: Settled): Promise<Gathered> {
  const { workspace, intent, inSeries, handover: { note } } = settled;
  const { belongings, unread } = settled.audience.is === "words_only"
    ? { belongings: { questions: [], log: [], passedOver: [] }, unread: undefined }
    : await belongingsOf(settled);
  const [branch, head] = [textField(note.fields, "branch"), writtenOn(note)];
  const facts: RecordFacts = {
    repository: workspace.identity,
    device: workspace.key!.device,
    session: currentEpisode(workspace)?.id,
    isParting: intent.isParting,
    now: workspace.now(),
    handover: {
      body: await wordsOf(settled),
      name: note.name,
      branch: branchOfKey(branch),
      head: head === NO_COMMIT ? undefined : head,
      created_at: writtenAt(note),
      issue: intent.issue,
      milestone: intent.milestone,
    },
    source: SOURCE_NOT_YET_READ,
    parent: inSeries.parent,
    ...belongings,
  };
  return { ...settled, facts, unread };
}
