// An agent often makes a branch for what it was just asked to do. The request and the steps of that turn then move to
// the new branch, and the one that it left gets back what it had.
import { divideList } from "../../core/state/branch-steps.ts";
import { entriesOfQuotes, mapQuotes, withQuote } from "../../core/state/quotes.ts";
import { timestamp } from "../../core/time.ts";
import { isDefaultBranch, type Workspace } from "../workspace.ts";
import {
  type AgentSession,
  allSessions,
  branchOfList,
  branchToday,
  changeSession,
  listsOf,
  type Turn,
  withLists,
} from "./agent-sessions.ts";
import { type KeptQuotes, readQuotes, writeQuotes } from "./quotes.ts";

/** A turn whose end was never seen is still open on file. A branch made this long after its start is not its doing. */
const LONGEST_TURN_MS = 3 * 60 * 60_000;

export const newTurn = ({ stateKey, worktreeId, now }: Workspace): Turn => ({
  branch: stateKey,
  checkout: worktreeId,
  at: now().getTime(),
});

export const endedTurn = ({ branch, checkout, at }: Turn): Turn => ({ branch, checkout, at, is_over: true });

export const branchOfTurn = (workspace: Workspace, { branch, at }: Turn): string => branchToday(workspace, branch, at);

/** Whether the checkout is now on a branch that could take the turn's words. */
function hasLeft(workspace: Workspace, turn: Turn): boolean {
  const { branch } = workspace;
  return branch !== undefined && branch !== branchOfTurn(workspace, turn) && !isDefaultBranch(workspace, branch);
}

/** Whether this branch was made since the turn began. Where git keeps no such time, an empty branch counts. */
export function isMadeSince(workspace: Workspace, turn: Turn): boolean {
  if (!hasLeft(workspace, turn)) return false;
  const { state, stateKey, branchMade = workspace.now().getTime() / 1000 } = workspace;
  const isSince = branchMade >= Math.floor(turn.at / 1000) && branchMade * 1000 < turn.at + LONGEST_TURN_MS;
  return isSince && entriesOfQuotes(readQuotes(state, stateKey).quotes).length === 0;
}

/** The mark lets a withdrawal on that branch reach them here too. */
export const takenFrom = (branch: string, quotes: KeptQuotes): KeptQuotes =>
  mapQuotes(quotes, (quote) => ({ made_on: branch, ...quote }));

function moveQuotes(workspace: Workspace, turn: Turn, isNewBranch: boolean): Pick<Turn, "quotes_before"> {
  const { state, stateKey } = workspace;
  const { quotes_before: before, has_request } = turn;
  if (!before) return {};
  const [from, at] = [branchOfTurn(workspace, turn), timestamp(workspace.now())];
  const [source, target] = [readQuotes(state, from), readQuotes(state, stateKey)];
  const all = takenFrom(from, source.quotes);
  const said = entriesOfQuotes(all).filter(([kind, quote]) => quote.at !== before[kind]?.at && !quote.from);
  // After "ok, do it" the new branch is for what was asked before.
  const quotes = isNewBranch && !has_request ? all : said.reduce(
    (kept, [kind, quote]) => withQuote(kept, kind === "first_request" ? "request" : kind, quote),
    target.quotes,
  );
  writeQuotes(state, stateKey, { quotes, ended_with: target.ended_with }, at);
  // The first request on a branch of its own says what that branch is for, even if the agent branches off it.
  const isItsPurpose = !isDefaultBranch(workspace, from) && !before.first_request && isNewBranch;
  if (said.length > 0 && !isItsPurpose) writeQuotes(state, from, { ...source, quotes: before }, at);
  return { quotes_before: target.quotes };
}

function moveSteps(workspace: Workspace, session: AgentSession, turn: Turn): AgentSession {
  const { stateKey: branch, worktreeId: checkout } = workspace;
  const [from, lists] = [branchOfTurn(workspace, turn), listsOf(session)];
  const list = lists.find((each) => branchOfList(workspace, each) === from);
  if (!list || !turn.steps_before || lists.some((each) => branchOfList(workspace, each) === branch)) return {};
  const divided = divideList(turn.steps_before, list.steps, isDefaultBranch(workspace, from));
  if (!divided) return {};
  const changed_at = Math.max(workspace.now().getTime(), list.changed_at + 1);
  return withLists([
    ...lists.filter((each) => each !== list),
    { ...list, branch: from, changed_at, steps: divided.staying },
    { ...list, branch, checkout, changed_at, steps: divided.going },
  ]);
}

/**
 * The session after its open turn has followed the checkout to a new branch. A turn that `isEnding` also follows it to
 * an older one, which the request must have been about. The caller holds the `work` lock.
 */
export function followTurn(workspace: Workspace, session: AgentSession, isEnding = false): AgentSession {
  const { turn } = session;
  if (!turn || turn.is_over) return session;
  const isNewBranch = isMadeSince(workspace, turn);
  const isBack = turn.began_on === workspace.stateKey;
  if (!isNewBranch && !(isEnding && hasLeft(workspace, turn) && !isBack)) return session;
  const lists = isNewBranch ? moveSteps(workspace, session, turn) : {};
  const moved: Turn = {
    ...newTurn(workspace),
    ...moveQuotes(workspace, turn, isNewBranch),
    began_on: turn.began_on ?? branchOfTurn(workspace, turn),
    has_request: turn.has_request,
  };
  return { ...session, ...lists, turn: moved };
}

/** For what reads a branch's words between two hooks: no hook need run after the command that made the branch. */
export async function followTurns(workspace: Workspace): Promise<void> {
  for (const [key, { turn }] of allSessions(workspace.state)) {
    if (!turn || turn.is_over || turn.checkout !== workspace.worktreeId || !isMadeSince(workspace, turn)) continue;
    await changeSession(workspace.state, key, (session) => followTurn(workspace, session));
  }
}
