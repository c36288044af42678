// Gathers what goes with a handover: its task, its decisions and its questions.
import { readSections } from "../../core/handover/sections.ts";
import { isPrivateDecision } from "../../core/record/carried.ts";
import type { RecordFacts } from "../../core/record/compose.ts";
import { BOUNDS, type ContinuityRecord } from "../../core/record/format.ts";
import { isPortablePath } from "../../core/record/portability.ts";
import type { SentQuestion } from "../../core/record/questions.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { listField, textField } from "../../core/state/fields.ts";
import { formatQuestion } from "../../core/state/questions.ts";
import { clipBytes, oneLine } from "../../core/text.ts";
import { trustOf } from "../../core/trust.ts";
import { type Checkout, DETACHED, isOnBranch } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { screenText } from "../../host/screening.ts";
import { surroundingsOf } from "../../host/surroundings.ts";
import { readDecisionsIfSound } from "../../workspace/state/decisions.ts";
import { entriesHolding } from "../../workspace/state/ledger.ts";
import { isEnding, type Note } from "../../workspace/state/notes.ts";
import { currentTask, findTask, type Task } from "../../workspace/state/task.ts";
import type { Clone } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import { escaperFor } from "../notes/cautions.ts";
import { questionsToSend } from "../questions/questions.ts";
import type { Settled } from "./settle-record.ts";

/** A task that was handed over before this branch last resumed belongs to other work. */
function predatesResume(checkout: Checkout, task: Task): boolean {
  for (const entry of entriesHolding(checkout.state, "\"event\"")) {
    if (entry.event === "continuity.resumed" && isOnBranch(checkout, entry)) return true;
    if (entry.task_id === task.id) return false;
  }
  return false;
}

/** The task that the handover names. One that names none goes with this branch's unfinished task, if there is one. */
function taskOf(
  checkout: Checkout,
  note: Note,
  withdrawn: WithdrawnWords,
): Pick<RecordFacts, "task" | "earlierTitles"> {
  const id = textField(note.fields, "task_id") ?? "none";
  const current = id === "none" ? currentTask(checkout) : undefined;
  const goesOn = current && current.outcome !== "completed" && current.branch === (checkout.branch ?? DETACHED)
    && !predatesResume(checkout, current);
  const task = withdrawn.taskUnlessWithdrawn(
    goesOn ? current : id === "none" ? undefined : findTask(checkout.state, id),
  );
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

function unannouncedChoices({ lines, trust }: Snapshot, parent: RecordSummary | undefined): string[] {
  return (lines.byId.get(parent?.line ?? "")?.passedOver ?? [])
    .filter(({ id, key }) => id !== parent!.id && !lines.settled.has(id) && trustOf(trust, key) !== "untrusted")
    .map(({ id }) => id);
}

/** A task or a decision from a signer who is no longer trusted must not go on under this device's signature. */
export async function readWhole(
  { store, trust }: Clone,
  { local }: Snapshot,
  summary: RecordSummary | undefined,
): Promise<{ record: ContinuityRecord; audience?: string } | undefined> {
  if (!summary || summary.key !== trust.ownKey && trustOf(trust, summary.key) === "untrusted") return undefined;
  const whole = await store.admitAgain(local, summary.id);
  return "stored" in whole && !whole.isLocked ? { record: whole.stored.record, audience: whole.audience } : undefined;
}

/** What `--public` sent holds no task or decision, so a private record takes those from the private one before it. */
async function inheritance({ clone, snapshot, placement, privacy }: Settled): Promise<ContinuityRecord | undefined> {
  const { inheritsFrom: nearest } = placement;
  if (nearest?.readers && !privacy) return undefined;
  const record = (await readWhole(clone, snapshot, nearest))?.record;
  if (!privacy || record?.decisions) return record;
  let earlier = nearest;
  while (earlier && !earlier.readers && earlier.task === undefined) earlier = snapshot.graph.parentOf(earlier);
  return earlier !== nearest && earlier?.readers && (await readWhole(clone, snapshot, earlier))?.record || record;
}

type Belongings = Omit<RecordFacts, "repository" | "device" | "session" | "now" | "handover" | "source" | "parent">;

/** All that a record holds beside its words and its source. */
export async function belongingsOf(settled: Settled, note: Note): Promise<{ belongings: Belongings; unread?: string }> {
  const { clone: { env }, checkout, snapshot, placement, privacy } = settled;
  const [inherited, withdrawn] = await Promise.all([inheritance(settled), WithdrawnWords.read(env)]);
  const { log, unread } = readDecisionsIfSound(checkout.state);
  const questions = (await questionsToSend(env, inherited)).filter(({ text }) => !withdrawn.hasQuestion(text));
  const belongings = {
    inherited,
    ...taskOf(checkout, note, withdrawn),
    ending: isEnding(note) ? nameOfWork(note) : undefined,
    questions: await sendable(env, questions),
    log: withdrawn.otherDecisions(log).filter((decision) => privacy || !isPrivateDecision(decision)),
    lastPublished: snapshot.state.last_decision?.[checkout.branch ?? DETACHED],
    passedOver: unannouncedChoices(snapshot, placement.parent),
    privacy: privacy && { readers: privacy.readers.length, audience: privacy.audience },
  };
  return { belongings, unread };
}
