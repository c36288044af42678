// A file for each recent session of a coding agent: its to-do list, and what it has been told, so that nothing is said
// to it twice. A session keeps its file when it moves to another worktree, and when it ends, since it can be resumed.
import * as v from "valibot";
import { BRIEFING_STAGES } from "../../core/briefing/late-start.ts";
import { Failure } from "../../core/failure.ts";
import { nameToday } from "../../core/state/branch-renames.ts";
import { STATUSES } from "../../core/state/progress.ts";
import { timestamp } from "../../core/time.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import type { Workspace } from "../workspace.ts";
import { KeptQuotes } from "./quotes.ts";

export const AGENT_SESSIONS = "agent-sessions";
const MOST_SESSIONS = 32;
const MOST_LISTS = 12;

/** A hook has seconds to live. */
const PATIENCE_MS = 5_000;

const TodoList = v.object({
  /** The episode in which it last changed, and when, in milliseconds. */
  episode: v.string(),
  changed_at: v.number(),
  /** The linked worktree of that episode. */
  checkout: v.optional(v.string()),
  /** The branch that it belongs to, under the name that it had then. A list from an earlier release names none. */
  branch: v.optional(v.string()),
  steps: v.array(v.object({ id: v.optional(v.string()), text: v.string(), status: v.picklist(STATUSES) })),
});
export type TodoList = v.InferOutput<typeof TodoList>;

/** The turn that is under way, or the last one. What was said and planned in it may yet move to a new branch. */
const Turn = v.object({
  branch: v.string(),
  checkout: v.optional(v.string()),
  /** When it began on that branch, in milliseconds. */
  at: v.number(),
  is_over: v.optional(v.boolean()),
  /** The branch that it began on, if it has moved. */
  began_on: v.optional(v.string()),
  /** What the branch had before the turn changed it. */
  quotes_before: v.optional(KeptQuotes),
  steps_before: v.optional(TodoList.entries.steps),
  /** Its prompt said what to do, and not only to go on. */
  has_request: v.optional(v.boolean()),
});
export type Turn = v.InferOutput<typeof Turn>;

const AgentSession = v.object({
  /** The list that changed last, and those of the other branches that the session has worked on. */
  list: v.optional(TodoList),
  other_lists: v.optional(v.array(TodoList)),
  turn: v.optional(Turn),
  /** The user has made a request in it. */
  has_request: v.optional(v.boolean()),
  briefing: v.optional(v.picklist(BRIEFING_STAGES)),
  /** The offers that it knows of. */
  offers: v.optional(v.array(v.string())),
  /** The record that a start had last resumed in its checkout when it was briefed. Empty for none. */
  last_resumed: v.optional(v.string()),
  /** What it has been told that could not be sent. */
  stayed: v.optional(v.array(v.string())),
  /** Its briefing did not wait for the fetch: how far that had come, and when to give up, in milliseconds. */
  awaits: v.optional(v.object({ round: v.number(), last_resumed: v.optional(v.string()), until: v.number() })),
  /** It was asked for a handover in this window, or needs no asking. */
  asked: v.optional(v.boolean()),
  /** The last handover that it wrote before this window began. */
  earlier_handover: v.optional(v.string()),
  /** Its last compaction: when, in milliseconds, and what the conversation and the checkout were then. */
  compaction: v.optional(v.object({ at: v.number(), mark: v.string() })),
  /** The ledger already shows that it announces compactions that do not happen. */
  idle_compaction: v.optional(v.boolean()),
});
export type AgentSession = v.InferOutput<typeof AgentSession>;

/** `key` is the agent's name, a space and the session's id. */
const fileOf = (key: string): string => `${AGENT_SESSIONS}/${key.replace(/[^\w-]/g, "_").slice(0, 200)}.json`;

const allFiles = (state: StateDirectory): string[] =>
  state.list(AGENT_SESSIONS).map((name) => `${AGENT_SESSIONS}/${name}`);

/** Undefined when the file is damaged. */
function readFile(state: StateDirectory, file: string): AgentSession | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), AgentSession), state.read(file) ?? "{}");
  return parsed.success ? parsed.output : undefined;
}

/** A hook has to go on, so a damaged file reads as empty. The briefing and `doctor` report it. */
export const readSession = (state: StateDirectory, key: string): AgentSession => readFile(state, fileOf(key)) ?? {};

export function checkSessions(state: StateDirectory): void {
  const damaged = allFiles(state).find((file) => !readFile(state, file));
  if (damaged === undefined) return;
  const cause = `${state.pathOf(damaged)} is damaged, so that agent's to-do list is not known.`;
  throw new Failure("internal", "state_damaged", `${cause} Remove it, or let the next change of the list replace it.`);
}

/** Each session under a key that finds its file again. */
export const allSessions = (state: StateDirectory): [key: string, session: AgentSession][] =>
  state.list(AGENT_SESSIONS).map((name) => name.replace(/\.json$/, "")).map((key) => [key, readSession(state, key)]);

export const listsOf = ({ list, other_lists = [] }: AgentSession): TodoList[] => [
  ...other_lists,
  ...list ? [list] : [],
];

/** The members of a session that has these lists, the last changed last. */
export function withLists(lists: TodoList[]): AgentSession {
  const kept = lists.filter(({ steps }) => steps.length > 0).slice(-MOST_LISTS);
  return { list: kept.at(-1), other_lists: kept.length > 1 ? kept.slice(0, -1) : undefined };
}

/** Today's name of the branch that was called `branch` at a time in milliseconds. */
export const branchToday = ({ renames }: Workspace, branch: string, at: number): string =>
  nameToday(branch, timestamp(new Date(at)), renames);

export const branchOfList = (workspace: Workspace, { branch, changed_at }: TodoList): string =>
  branch === undefined ? workspace.stateKey : branchToday(workspace, branch, changed_at);

/** This branch's to-do lists, of all sessions, the last changed last. */
export function todoLists(workspace: Workspace): TodoList[] {
  return allSessions(workspace.state).flatMap(([, session]) => listsOf(session))
    .filter((list) => branchOfList(workspace, list) === workspace.stateKey).sort((a, b) => a.changed_at - b.changed_at);
}

/** Whether the turn that began last on this branch is still under way. An earlier one may have been killed. */
export function isInTurn({ state, stateKey }: Workspace): boolean {
  const turns = allSessions(state).flatMap(([, { turn }]) => turn?.branch === stateKey ? turn : []);
  const last = turns.sort((a, b) => a.at - b.at).at(-1);
  return last !== undefined && !last.is_over;
}

function removeOldest(state: StateDirectory): void {
  const newestFirst = allFiles(state).sort((a, b) => (state.modifiedAt(b) ?? 0) - (state.modifiedAt(a) ?? 0));
  for (const file of newestFirst.slice(MOST_SESSIONS)) state.remove(file);
}

/** Gives what stood before, so that of two hooks that race only one finds its change new. */
export function changeSession(
  state: StateDirectory,
  key: string,
  change: AgentSession | ((before: AgentSession) => AgentSession),
): Promise<AgentSession> {
  return state.locked("work", () => {
    const [before, isNew] = [readSession(state, key), !state.has(fileOf(key))];
    const after = JSON.stringify({ ...before, ...typeof change === "function" ? change(before) : change });
    if (after !== JSON.stringify(before)) state.replace(fileOf(key), `${after}\n`);
    if (isNew) removeOldest(state);
    return before;
  }, PATIENCE_MS);
}

/** Earlier releases kept the lists of all sessions in the first file of a checkout, and the rest in the second. */
const EARLIER_FILES = ["steps.json", "told.json"];
const EarlierFile = v.pipe(v.string(), v.parseJson(), v.array(v.looseObject({ session: v.string() })));

export const hasEarlierSessions = ({ checkoutState }: Workspace): boolean =>
  EARLIER_FILES.some((name) => checkoutState.has(name));

export async function upgradeSessions({ state, checkoutState, worktreeId: checkout }: Workspace): Promise<void> {
  for (const name of EARLIER_FILES.filter((name) => checkoutState.has(name))) {
    const earlier = v.safeParse(EarlierFile, checkoutState.read(name));
    for (const entry of earlier.success ? earlier.output : []) {
      const session = v.safeParse(AgentSession, "steps" in entry ? { list: { ...entry, checkout } } : entry);
      if (session.success) await changeSession(state, entry.session, session.output);
    }
    checkoutState.remove(name);
  }
}
