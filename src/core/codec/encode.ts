// Writes typed values as a v1 record that fits the format's bounds.
import { h32 } from "../crypto/digest.ts";
import { BOUNDS, type ContinuityRecord, type Decision, type Handover } from "../record/format.ts";
import { holdsSecretShape } from "../record/portability.ts";
import { withLessText } from "../state/quotes.ts";
import { byteLength, clipBytes } from "../text.ts";
import { withCodeMark, withoutCodeMark } from "./body.ts";
import { KEPT_SUFFIX, plainRoom, type RecordContent, type SentQuestion } from "./content.ts";
import { questionEntries, settlingDecision, withLeftOut } from "./entries.ts";
import { escapedFileName } from "./escapes.ts";
import { plainText, type Privacy } from "./private.ts";

export { escaped, mayNameBranch } from "./escapes.ts";

export interface NewContent extends Omit<RecordContent, "handover" | "readers"> {
  handover: Omit<Handover, "id"> & { name: string };
  /** The heads that were passed over here, and that no record tells of yet. */
  passedOver: string[];
}

export interface Encoding {
  /** Protects ordinary text that admission would take for a secret. */
  escape(text: string): string;
  privacy?: Privacy;
}

export interface Composed {
  record: ContinuityRecord;
  /** With no more of its quotations than there is room for. */
  privacy?: Privacy;
  /** How many decisions had their text cut, and how many did not fit at all. */
  cut: number;
  leftOut: number;
}

/** The bytes of the id, key and signature around a record in its file, and of the count of decisions left out. */
const ENVELOPE_BYTES = 360;

/** Room for the line that counts the decisions left out. */
const LEFT_OUT_BYTES = 40;

/** A private record that is too large keeps this many changed paths before it drops a decision. */
const FEW_PATHS = 12;

/** The newest decisions that the format's bounds allow, and how many of those had their text cut. */
function boundedDecisions(decisions: Decision[], most: number): { decisions: Decision[]; cut: number } {
  const newest = decisions.slice(-most);
  const bounded = newest.map(({ title, text }) => ({ title, text: clipBytes(text, BOUNDS.decisionText) }));
  return { decisions: bounded, cut: bounded.filter(({ text }, at) => text !== newest[at].text).length };
}

/** Git allows names that the format does not. Such a branch goes unnamed. */
export function nameIfFit(name: string | undefined): string | undefined {
  return name && byteLength(name) <= BOUNDS.name && !/\p{Cc}/u.test(name) ? name : undefined;
}

function bodyOf(content: NewContent, { escape }: Encoding): string {
  const words = escape(withoutCodeMark(content.handover.body));
  const marked = withCodeMark(words, content, content);
  // Saying that code was taken only lets the remote drop it sooner, so it is left out when the words need the room.
  return content.code || byteLength(marked) <= BOUNDS.body ? marked : words;
}

function isTooLarge(record: ContinuityRecord, privacy: Privacy | undefined): boolean {
  return privacy
    ? byteLength(plainText(record, privacy)) + LEFT_OUT_BYTES > plainRoom(privacy.readers)
    : byteLength(JSON.stringify({ record }, null, 2)) + ENVELOPE_BYTES > BOUNDS.file;
}

/** Quotations give way before anything that somebody chose to write. */
function withRoomLeft(record: ContinuityRecord, privacy: Privacy | undefined): Privacy | undefined {
  const quotes = privacy?.members?.quotes;
  if (!quotes || !isTooLarge(record, privacy)) return privacy;
  return withRoomLeft(record, { ...privacy, members: { ...privacy.members, quotes: withLessText(quotes) } });
}

/** Drops quotations, the oldest decisions, and then the list of changed paths, until the file fits. */
export async function encodeRecord(content: NewContent, encoding: Encoding): Promise<Composed> {
  const { escape } = encoding;
  const { schema, repository, device, session, episode, line, parent, published_at } = content;
  const producer = content.producer + (content.isCodeKept ? KEPT_SUFFIX : "");
  const { source, task, handover, passedOver } = content;
  const questions = questionEntries(content.questions, escape);
  const settling = passedOver.length > 0 ? [settlingDecision(published_at.slice(0, 10), parent, passedOver)] : [];
  const all = [...content.decisions, ...settling].map(({ title, text }) => ({
    title: escape(title),
    text: escape(text),
  }));
  const { decisions, cut } = boundedDecisions(all, BOUNDS.decisions - questions.length);
  const body = bodyOf(content, encoding);
  const changed = [...source.changed ?? []];

  const record: ContinuityRecord = {
    ...{ schema, repository, device, session, episode, line, parent, published_at, producer },
    source: { ...source, branch: nameIfFit(escape(source.branch ?? "")), changed },
    task: task && { ...task, title: escape(task.title) },
    decisions,
    handover: {
      ...handover,
      id: await h32(body),
      branch: nameIfFit(escape(handover.branch ?? "")),
      name: nameIfFit(holdsSecretShape(handover.name) ? escapedFileName(handover.name) : handover.name),
      body,
    },
  };
  const privacy = withRoomLeft({ ...record, decisions: [...decisions, ...questions] }, encoding.privacy);
  const isOver = (): boolean => isTooLarge({ ...record, decisions: [...decisions, ...questions] }, privacy);
  // A body that is too long by itself is refused later, so dropping anything for it would be pointless.
  const mayFit = byteLength(body) <= (privacy ? plainRoom(privacy.readers) : BOUNDS.body);
  while (mayFit && isOver() && decisions.length + changed.length + questions.length > 0) {
    // A private record has little room, and a long list of paths must not take that of the decisions.
    if (privacy && changed.length > FEW_PATHS) changed.pop();
    else if (decisions.length > 0) decisions.shift();
    else if (changed.length > 0) changed.pop();
    else questions.pop();
  }
  // Whoever resumes can do without the scope, and cannot without the handover.
  if (mayFit && record.task && isOver()) record.task.scope = undefined;

  const leftOut = all.length - decisions.length + content.decisionsLeftOut;
  return {
    record: { ...record, decisions: [...withLeftOut(decisions, leftOut), ...questions] },
    privacy,
    cut,
    leftOut,
  };
}

const UNSENT_HEADING = "\n# Earlier handovers that were not sent\n";

/** With fewer bytes than this left, the earlier handovers are not added at all. */
const LEAST_ROOM = 100;

/**
 * A record in clear that was never sent stays behind once its clone is private, so the next private record holds its
 * words. `unsent` are their bodies, the newest first. They are indented, so that their headings open no section.
 */
export function withUnsentWords(body: string, unsent: string[], mostBytes: number): string {
  const room = mostBytes - byteLength(body + UNSENT_HEADING) - byteLength("…\n");
  if (unsent.length === 0 || room < LEAST_ROOM) return body;
  const text = unsent.join("\n").trimEnd().replace(/^(?=.)/gm, "    ");
  return `${body}${UNSENT_HEADING}${byteLength(text) > room ? `${clipBytes(text, room)}…` : text}\n`;
}

const openAmong = (questions: SentQuestion[]): string =>
  questionEntries(questions.filter(({ resolved }) => !resolved), String).map(({ text }) => text).join("");

/** Whether a record of these words and questions would say what `earlier` does. */
export function saysTheSame(body: string, questions: SentQuestion[], earlier: RecordContent): boolean {
  const ownWords = (text: string): string => withoutCodeMark(text).split(UNSENT_HEADING)[0];
  return ownWords(body) === ownWords(earlier.handover.body) && openAmong(questions) === openAmong(earlier.questions);
}
