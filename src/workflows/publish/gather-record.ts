// Gathers all that a new record is made from. It writes nothing but a missing device key and a rebuilt store.
import { MARK_BYTES, withoutCodeMark } from "../../core/code/mark.ts";
import { Failure } from "../../core/failure.ts";
import { listField, textField } from "../../core/notes/fields.ts";
import { formatQuestion } from "../../core/notes/questions.ts";
import { readSections } from "../../core/notes/sections.ts";
import { handoverRoom } from "../../core/private/cover.ts";
import { withUnsentWords } from "../../core/private/unsent-words.ts";
import { isPrivateDecision } from "../../core/record/carried.ts";
import { nameIfFit, type RecordFacts } from "../../core/record/compose.ts";
import { BOUNDS, type ContinuityRecord, type Source } from "../../core/record/format.ts";
import { isPortablePath } from "../../core/record/portability.ts";
import type { SentQuestion } from "../../core/record/questions.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { clipBytes, oneLine } from "../../core/text.ts";
import { trustOf } from "../../core/trust.ts";
import { type Checkout, DETACHED, isOnBranch, NO_COMMIT } from "../../host/checkout.ts";
import { type DeviceKey, ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { screenText } from "../../host/screening.ts";
import { readDecisionsIfSound } from "../../host/state/decisions.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { isEnding, type Note, writtenAt, writtenOn } from "../../host/state/notes.ts";
import { currentTask, findTask, type Task } from "../../host/state/task.ts";
import { surroundingsOf } from "../../host/surroundings.ts";
import { WithdrawnWords } from "../../host/trust/withdrawn-words.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { privacyRequired } from "../clone/privacy.ts";
import { rebuildIfShort } from "../clone/rebuild.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { escaperFor } from "../notes/cautions.ts";
import type { Written } from "../notes/fit.ts";
import { questionsToSend } from "../notes/questions.ts";
import { judgePrivacy, type Privacy, type PrivacyInput } from "../private/privacy-of-record.ts";
import { readersNow } from "../private/readers.ts";
import { placeInLine, type Placement, type PlacementOptions } from "./choose-parent.ts";

export interface RecordOptions extends PlacementOptions, PrivacyInput {
  /** A handover that was written a moment ago, so that messages can give the lines as they were typed. */
  written?: Written;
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
  /** Absent for a record in clear. */
  privacy?: Privacy;
  /** It is in clear although the work is private. */
  isWordsOnly: boolean;
  /** Why the decision log could not be read, if it could not. */
  unread?: string;
}

/** `changed` lists every path here. It is screened and cut just before signing. */
export async function sourceState({ checkout: { changes, branch, head }, isWordsOnly }: Gathered): Promise<Source> {
  const { paths, fingerprint } = await changes.fingerprinted();
  const working_tree = paths.length > 0 ? "dirty" : "clean";
  const files = isWordsOnly ? { changed: [] } : { changed: paths, fingerprint };
  return { branch: nameIfFit(branch), head, working_tree, changed_total: paths.length, ...files };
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
async function inheritance({ clone, snapshot, placement, privacy }: Placed): Promise<ContinuityRecord | undefined> {
  const { inheritsFrom: nearest } = placement;
  if (nearest?.readers && !privacy) return undefined;
  const record = (await readWhole(clone, snapshot, nearest))?.record;
  if (!privacy || record?.decisions) return record;
  let earlier = nearest;
  while (earlier && !earlier.readers && earlier.task === undefined) earlier = snapshot.graph.parentOf(earlier);
  return earlier !== nearest && earlier?.readers && (await readWhole(clone, snapshot, earlier))?.record || record;
}

type Placed = Omit<Gathered, "facts" | "unread">;
type Belongings = Omit<RecordFacts, "repository" | "device" | "session" | "now" | "handover" | "source" | "parent">;

/** All that a record holds beside its words and its source. */
async function belongingsOf(placed: Placed, note: Note): Promise<{ belongings: Belongings; unread?: string }> {
  const { clone: { env }, checkout, snapshot, placement, privacy } = placed;
  const [inherited, withdrawn] = await Promise.all([inheritance(placed), WithdrawnWords.read(env)]);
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

async function wordsOf(
  { clone, snapshot, placement: { unsaid = [] }, privacy }: Placed,
  { body }: Note,
): Promise<string> {
  if (!privacy) return body;
  const wholes = await Promise.all(unsaid.map((record) => readWhole(clone, snapshot, record)));
  const earlier = wholes.flatMap((whole) => whole ? withoutCodeMark(whole.record.handover.body) : []);
  return withUnsentWords(body, earlier, handoverRoom(privacy.readers.length) - MARK_BYTES);
}

/** Settles who can read the record, what it continues and where it goes. */
async function place(env: Environment, note: Note, options: RecordOptions): Promise<Placed> {
  const checkout = await env.checkout();
  const key = await ensureDeviceKey(env.variables, env.now());
  const clone = await openClone(env);
  const read = await readSnapshot(clone);
  const snapshot = await rebuildIfShort(clone, read.local) ? await readSnapshot(clone) : read;
  const verdict = await judgePrivacy(clone, snapshot, options, textField(note.fields, "branch"));
  if (verdict.is === "refused") throw privacyRequired("published");
  if (verdict.is === "words_only" && !options.written) {
    const cause =
      "This work is private, and --public sends only the words that are given with it. Nothing was published.";
    const remedy = "Give them with majordomus leave --public and --objective, --state and --next, or --file.";
    throw new Failure("declined", "public_without_words", `${cause} ${remedy}`);
  }
  const privacy = verdict.is === "private"
    ? { ...await readersNow(clone, snapshot, options), ground: verdict.ground }
    : undefined;
  const placement = await placeInLine({ clone, snapshot, note, verdict: verdict.is }, options);
  return { clone, checkout, snapshot, key, placement, privacy, isWordsOnly: verdict.is === "words_only" };
}

const UNREAD: Source = { working_tree: "clean", changed: [], changed_total: 0 };

/** The caller fills in `facts.source`, which reads every changed file, once nothing else refuses the record. */
export async function gatherRecord(env: Environment, note: Note, options: RecordOptions): Promise<Gathered> {
  const placed = await place(env, note, options);
  const { clone, checkout, key, placement: { parent } } = placed;
  const { belongings, unread } = placed.isWordsOnly
    ? { belongings: { questions: [], log: [], passedOver: [] }, unread: undefined }
    : await belongingsOf(placed, note);
  const [branch, head] = [textField(note.fields, "branch"), writtenOn(note)];
  const facts: RecordFacts = {
    repository: clone.identity,
    device: key.device,
    session: currentEpisode(checkout.state, env.variables)?.id,
    now: env.now(),
    handover: {
      body: await wordsOf(placed, note),
      name: note.name,
      branch: branch === DETACHED ? undefined : branch,
      head: head === NO_COMMIT ? undefined : head,
      created_at: writtenAt(note),
      issue: options.issue,
      milestone: options.milestone,
    },
    source: UNREAD,
    parent: parent && { id: parent.id, line: parent.line },
    ...belongings,
  };
  return { ...placed, facts, unread };
}
