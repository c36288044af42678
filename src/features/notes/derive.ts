// Derives a handover or a checkpoint from git and the ledger, for when nobody has written one.
import { derivedCheckpoint, derivedHandover, type Earlier, type Observations } from "../../core/briefing/derived.ts";
import { ageOf } from "../../core/briefing/freshness.ts";
import { brief } from "../../core/briefing/phrases.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { isPrivateDecision, resumedWith } from "../../core/state/decisions.ts";
import { textField } from "../../core/state/fields.ts";
import { isOpen } from "../../core/state/progress.ts";
import { short } from "../../core/text.ts";
import { progressSince } from "../../host/git/commits.ts";
import { type TodoList, todoLists } from "../../workspace/state/agent-sessions.ts";
import { decisionsOnBranch } from "../../workspace/state/decisions.ts";
import { currentEpisode, type Episode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { isEnding, isResumed, type Note, STEPS_AT, writtenAt, writtenOn } from "../../workspace/state/notes.ts";
import { openQuestions } from "../../workspace/state/questions.ts";
import { FOLLOWS, NOTHING, type Resolution, resolveNotes } from "../../workspace/state/resolution.ts";
import { currentTask } from "../../workspace/state/task.ts";
import { WORDLESS, WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { mayRepeat, withdrawnIfKnown, type WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { changedDuring, changedSince, hasEndedEpisode, isListNewer } from "./detect-changes.ts";
import { saveCheckpoint, saveHandover } from "./save.ts";

export interface DeriveOptions {
  /** Whose record it is. Left out, it is the episode that this command belongs to. */
  episode?: Episode;
  /** Writes a handover even when nothing has changed. */
  always?: boolean;
  /** Writes one only if the episode's to-do list has changed. */
  onlyForSteps?: boolean;
  /** Left out, it is read here, and a broken file gives the defaults. */
  policy?: Policy;
  /** Repeats the last words however old they are, because a person asked for them to be sent. */
  repeatsHistory?: boolean;
  /** Its task, when that is not the one at hand. */
  taskId?: string;
  close?: boolean;
  noTask?: boolean;
}

interface Setting {
  episode?: Episode;
  policy: Policy;
  changed: string[];
  handovers?: Resolution;
  checkpoints?: Resolution;
  trust: WordsTrust;
  withdrawn: WithdrawnWords;
  /** The episode's to-do list. */
  list?: TodoList;
}

async function settingOf(workspace: Workspace, options: DeriveOptions): Promise<Setting> {
  const episode = "episode" in options ? options.episode : currentEpisode(workspace);
  const [changed, policy, withdrawn] = await Promise.all([
    workspace.changes.paths(),
    options.policy ?? new LenientReader().policy(workspace),
    withdrawnIfKnown(workspace),
  ]);
  const handovers = resolveNotes(workspace, "handover", episode?.id);
  const checkpoints = resolveNotes(workspace, "checkpoint", episode?.id);
  const list = todoLists(workspace.state).find((each) =>
    each.episode === episode?.id && each.steps.length > 0 && !withdrawn.hasStepsOf(each.episode)
  );
  return { episode, policy, changed, handovers, checkpoints, list, withdrawn, trust: new WordsTrust(workspace) };
}

function earlier(workspace: Workspace, note: Note | undefined, policy: Policy): Earlier | undefined {
  if (!note) return undefined;
  const isHistory = ageOf(writtenAt(note), workspace.now(), policy).history !== undefined;
  return { created_at: brief(writtenAt(note) ?? "an unknown time", 40), body: note.body, isHistory };
}

const authoredOf = (found: Resolution | undefined): Note | undefined => found?.own ?? found?.authored;

/**
 * The commit from which new commits are listed, and how to name that moment. If an earlier handover is repeated, it is
 * that handover's commit, since the reader needs what happened after it.
 */
function countedFrom(
  { episode, handovers }: Setting,
  head?: string,
  repeated?: Note,
): [since?: string, start?: string] {
  if (repeated) return ["the handover was written", writtenOn(repeated)];
  if (episode) return ["the episode began", textField(episode.fields, "start_head")];
  return handovers ? ["the last handover", textField(handovers.latest.fields, "head")] : [undefined, head];
}

async function observe(workspace: Workspace, setting: Setting, repeated?: Note): Promise<Observations> {
  const { git, branch, head } = workspace;
  const { changed, withdrawn } = setting;
  const [since, start] = countedFrom(setting, head, repeated);
  const { commits, files } = await progressSince(git, start, head);
  const reader = new LenientReader();
  const checkpoint = authoredOf(setting.checkpoints);
  // What arrived with a record goes on as a part of that line. Quoted, it could reach readers of any other.
  const questions = (await reader.attempt(() => openQuestions(workspace)) ?? []).filter(({ cameWith }) => !cameWith);
  const decisions = (await reader.attempt(() => decisionsOnBranch(workspace)) ?? [])
    .filter((decision) => !resumedWith(decision) && !isPrivateDecision(decision));
  return {
    branch,
    head,
    changed,
    since,
    commits: commits.map(({ id, subject }) => `${short(id)} ${subject}`),
    committed: files,
    finished: setting.list?.steps.filter(({ status }) => status === "done").map(({ text }) => text),
    task: withdrawn.taskUnlessWithdrawn(await reader.attempt(() => currentTask(workspace))),
    checkpoint: checkpoint && !withdrawn.hasNote(checkpoint)
      ? earlier(workspace, checkpoint, setting.policy)
      : undefined,
    questions: questions.map(({ text }) => text).filter((text) => !withdrawn.hasQuestion(text)),
    decisions: withdrawn.otherDecisions(decisions).map(({ title }) => title)
      .reverse(),
  };
}

const marks = (found: Resolution | undefined): Record<string, string> => ({
  derived: "true",
  [FOLLOWS]: found?.authored?.name ?? NOTHING,
});

const isFromList = (note: Note | undefined): note is Note => note !== undefined && STEPS_AT in note.fields;

/** One from a list names the written or resumed handover behind it, so that no chain of them has to be followed. */
function listMarks({ changed_at }: TodoList, source: Note | undefined): Record<string, string | undefined> {
  const behind = isFromList(source) && [FOLLOWS, WORDLESS].map((key) => [key, textField(source.fields, key)]);
  return { [STEPS_AT]: String(changed_at), ...behind && Object.fromEntries(behind) };
}

/** Undefined when nothing changed since the last handover, or during the episode. */
export async function deriveHandover(workspace: Workspace, options: DeriveOptions = {}): Promise<Note | undefined> {
  const setting = await settingOf(workspace, options);
  const { handovers, episode, changed, policy, trust, withdrawn } = setting;
  const found = authoredOf(handovers);
  // Ticking off the last steps after `done` must not open the work again.
  const isSpent = ({ steps }: TodoList): boolean =>
    found !== undefined && isEnding(found) && !(steps.some(isOpen) && changedSince(workspace, found, changed));
  const list = [setting.list].find((each) => each && isListNewer(workspace, each, found) && !isSpent(each));
  const isNews = (): boolean =>
    (episode ? changedDuring(workspace, episode, changed) : !hasEndedEpisode(workspace))
    && (!handovers || changedSince(workspace, handovers.latest, changed));
  if (!options.always && !list && (options.onlyForSteps || !isNews())) return undefined;
  const source = found && await mayRepeat(found, withdrawn, trust) ? found : undefined;
  const authored = earlier(workspace, source, options.repeatsHistory ? { ...policy, staleMinutes: Infinity } : policy);
  const repeated = authored?.isHistory || list?.steps.some(isOpen) || list && isFromList(source) ? undefined : source;
  const isOwn = source !== undefined && !isResumed(source) && source.entry?.session === episode?.id;
  const seen = await observe(workspace, setting, isOwn && isFromList(source) ? undefined : repeated);
  return saveHandover(workspace, {
    body: derivedHandover(seen, authored, list && { steps: list.steps, followsOwn: isOwn }),
    fields: {
      ...marks(handovers),
      ...withdrawn.fields,
      ...repeated && { authored_at: authored!.created_at, authored_head: writtenOn(repeated) },
      ...found && !source && { [WORDLESS]: "true" },
      ...list && listMarks(list, source),
      ...options.taskId && { task_id: options.taskId },
    },
    session: episode?.id,
    close: options.close,
    noTask: options.noTask,
  });
}

export async function deriveCheckpoint(workspace: Workspace, options: DeriveOptions = {}): Promise<Note> {
  const setting = await settingOf(workspace, options);
  const lines = derivedCheckpoint(await observe(workspace, setting)).trimEnd().split("\n");
  const body = `${lines.slice(0, Math.max(1, setting.policy.checkpointMaxLines)).join("\n")}\n`;
  return saveCheckpoint(workspace, { body, fields: marks(setting.checkpoints), session: setting.episode?.id });
}
