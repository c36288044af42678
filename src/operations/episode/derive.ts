// Records that need nobody's words: built from git and the ledger, with a task or without.
import { derivedCheckpoint, derivedHandover, type Earlier, type Observations } from "../../core/briefing/derived.ts";
import { ageOf } from "../../core/briefing/freshness.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { textField } from "../../core/local/fields.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { short } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { progressSince } from "../../host/git/commits.ts";
import { readDecisions } from "../../host/state/decisions.ts";
import { currentEpisode, type Episode } from "../../host/state/episodes.ts";
import { type Note, writtenAt } from "../../host/state/notes.ts";
import { openQuestions } from "../../host/state/questions.ts";
import { FOLLOWS, NOTHING, type Resolution, resolveNotes } from "../../host/state/resolution.ts";
import { currentTask } from "../../host/state/task.ts";
import { saveCheckpoint, saveHandover } from "../work/save.ts";
import { changedSince } from "./novelty.ts";
import { Reading } from "./reading.ts";

export interface DeriveOptions {
  /** Whose record it is. Left out, it is the episode that this command belongs to. */
  episode?: Episode;
  /** Writes a handover even when nothing has changed. */
  always?: boolean;
  /** Left out, it is read here, and a broken file gives the defaults. */
  policy?: Policy;
  close?: boolean;
  noTask?: boolean;
}

interface Setting {
  episode?: Episode;
  policy: Policy;
  changed: string[];
  handovers?: Resolution;
  checkpoints?: Resolution;
}

async function settingOf(env: Environment, options: DeriveOptions): Promise<Setting> {
  const checkout = await env.checkout();
  const episode = "episode" in options ? options.episode : currentEpisode(checkout.state, env.variables);
  const [changed, policy] = await Promise.all([
    changedPaths(checkout.git),
    options.policy ?? new Reading().policy(checkout),
  ]);
  const handovers = resolveNotes(checkout, "handover", episode?.id);
  return { episode, policy, changed, handovers, checkpoints: resolveNotes(checkout, "checkpoint", episode?.id) };
}

function earlier(env: Environment, found: Resolution | undefined, policy: Policy): Earlier | undefined {
  const note = found?.own ?? found?.authored;
  if (!note) return undefined;
  const { freshness } = ageOf(writtenAt(note), env.now(), policy);
  const isCurrent = freshness === "fresh" || freshness === "aging";
  return { created_at: brief(writtenAt(note) ?? "an unknown time", 40), body: isCurrent ? note.body : undefined };
}

async function observe(env: Environment, setting: Setting): Promise<Observations> {
  const { git, state, branch, head } = await env.checkout();
  const { episode, handovers, changed } = setting;
  const [since, start] = episode
    ? ["the episode began", textField(episode.fields, "start_head")]
    : [handovers && "the last handover", handovers ? textField(handovers.latest.fields, "head") : head];
  const { commits, files } = await progressSince(git, start, head);
  const reading = new Reading();
  return {
    branch,
    head,
    changed,
    since,
    commits: commits.map(({ id, subject }) => `${short(id)} ${subject}`),
    committed: files,
    task: await reading.attempt(() => currentTask(state)),
    checkpoint: earlier(env, setting.checkpoints, setting.policy),
    questions: await reading.attempt(() => openQuestions(state).map(({ text }) => text)) ?? [],
    decisions: await reading.attempt(() => readDecisions(state).reverse().map(({ title }) => title)) ?? [],
  };
}

const marks = (found: Resolution | undefined): Record<string, string> => ({
  derived: "true",
  [FOLLOWS]: found?.authored?.name ?? NOTHING,
});

/** Undefined when nothing changed since the last handover. */
export async function deriveHandover(env: Environment, options: DeriveOptions = {}): Promise<Note | undefined> {
  const setting = await settingOf(env, options);
  const { handovers, episode, changed, policy } = setting;
  if (handovers && !options.always && !changedSince(await env.checkout(), handovers.latest, changed)) return undefined;
  const authored = earlier(env, handovers, policy);
  return saveHandover(env, {
    body: derivedHandover(await observe(env, setting), authored),
    fields: { ...marks(handovers), authored_at: authored?.body === undefined ? undefined : authored.created_at },
    session: episode?.id,
    close: options.close,
    noTask: options.noTask,
  });
}

export async function deriveCheckpoint(env: Environment, options: DeriveOptions = {}): Promise<Note> {
  const setting = await settingOf(env, options);
  const lines = derivedCheckpoint(await observe(env, setting)).trimEnd().split("\n");
  const body = `${lines.slice(0, Math.max(1, setting.policy.checkpointMaxLines)).join("\n")}\n`;
  return saveCheckpoint(env, { body, fields: marks(setting.checkpoints), session: setting.episode?.id });
}
