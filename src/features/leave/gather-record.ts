// Gathers all that a new record is made from.
import { MARK_BYTES, withoutCodeMark } from "../../core/code/mark.ts";
import { handoverRoom } from "../../core/private/cover.ts";
import { withUnsentWords } from "../../core/private/unsent-words.ts";
import { nameIfFit, type RecordFacts } from "../../core/record/compose.ts";
import type { Source } from "../../core/record/format.ts";
import { textField } from "../../core/state/fields.ts";
import { DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { type Note, writtenAt, writtenOn } from "../../workspace/state/notes.ts";
import { belongingsOf, readWhole } from "./belongings.ts";
import { type RecordOptions, type Settled, settleRecord } from "./settle-record.ts";

export interface Gathered extends Settled {
  facts: RecordFacts;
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

async function wordsOf(
  { clone, snapshot, placement: { unsaid = [] }, privacy }: Settled,
  { body }: Note,
): Promise<string> {
  if (!privacy) return body;
  const wholes = await Promise.all(unsaid.map((record) => readWhole(clone, snapshot, record)));
  const earlier = wholes.flatMap((whole) => whole ? withoutCodeMark(whole.record.handover.body) : []);
  return withUnsentWords(body, earlier, handoverRoom(privacy.readers.length) - MARK_BYTES);
}

const UNREAD: Source = { working_tree: "clean", changed: [], changed_total: 0 };

/** The caller fills in `facts.source`, which reads every changed file, once nothing else refuses the record. */
export async function gatherRecord(env: Environment, note: Note, options: RecordOptions): Promise<Gathered> {
  const settled = await settleRecord(env, note, options);
  const { clone, checkout, key, placement: { parent } } = settled;
  const { belongings, unread } = settled.isWordsOnly
    ? { belongings: { questions: [], log: [], passedOver: [] }, unread: undefined }
    : await belongingsOf(settled, note);
  const [branch, head] = [textField(note.fields, "branch"), writtenOn(note)];
  const facts: RecordFacts = {
    repository: clone.identity,
    device: key.device,
    session: currentEpisode(checkout.state, env.variables)?.id,
    now: env.now(),
    handover: {
      body: await wordsOf(settled, note),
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
  return { ...settled, facts, unread };
}
