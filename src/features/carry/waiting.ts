// The carried code that nobody has taken, as this checkout sees it and as a briefing names it.
import type { WaitingCode } from "../../core/briefing/facts.ts";
import { isFamiliar, waitingCode } from "../../core/carry/lifetime.ts";
import { chooseCode } from "../../core/carry/take.ts";
import { isReadable, type RecordSummary } from "../../core/record/summary.ts";
import { type CheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import type { ContinuityState, SavedCode } from "../../workspace/state/continuity.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import type { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";

interface CodeInView {
  waiting: RecordSummary[];
  /** Those whose code this checkout has neither had nor dismissed. */
  wanted: RecordSummary[];
  /** The record whose code a bare `arrive --take` would take. */
  byDefault?: string;
}

/** What a record's waiting code is to this checkout. It is `settled` once it has been taken or dismissed here. */
function standingOf({ held, dismissed }: CheckoutCode, id: string): "wanted" | "carried" | "settled" {
  const how = held.findLast(({ record }) => record === id)?.how;
  if (dismissed.includes(id) || how === "taken") return "settled";
  return how === "carried" ? how : "wanted";
}

export function codeInView(workspace: Workspace, snapshot: Snapshot): CodeInView {
  const waiting = waitingCode(snapshot.graph, snapshot.trust).filter(isReadable);
  if (waiting.length === 0) return { waiting, wanted: [] };
  const here = readCheckoutCode(workspace);
  const wanted = waiting.filter(({ id }) => standingOf(here, id) === "wanted");
  const chosen = chooseCode(snapshot, wanted)?.code;
  return { waiting, wanted, byDefault: chosen && isFamiliar(snapshot.trust, chosen.key) ? chosen.id : undefined };
}

/** Hooks read the saved list at every start, so it is kept short. */
const MOST_SAVED = 50;

/** The waiting code as continuity.json keeps it, so that the briefing of any worktree can name it. */
export function codeToSave(workspace: Workspace, snapshot: Snapshot): SavedCode[] | undefined {
  const { waiting, wanted, byDefault } = codeInView(workspace, snapshot);
  const all = [...new Set([...wanted, ...waiting])];
  const listed = all.filter(({ branch }, at) => at < MOST_SAVED || branch === workspace.branch);
  const saved = listed.map((record): SavedCode => ({
    record: record.id,
    device: record.label,
    node: record.node,
    own: record.key === snapshot.trust.ownKey || undefined,
    branch: record.branch,
    files: record.code!.files,
    commits: record.code!.commits,
    default_on: record.id === byDefault ? workspace.branch : undefined,
  }));
  return saved.length > 0 ? saved : undefined;
}

/** The saved waiting code, this branch's first. Its signers are judged again, since a fetch may have changed trust. */
export async function savedWaitingCode(
  workspace: Workspace,
  state: ContinuityState,
  trust: WordsTrust,
): Promise<WaitingCode[]> {
  const { branch } = workspace;
  const here = readCheckoutCode(workspace);
  const saved = (state.code ?? []).filter(({ record }) => standingOf(here, record) !== "settled")
    .map((code) => ({ ...code, carried_here: standingOf(here, code.record) === "carried" }))
    .filter((code) => !code.carried_here || code.branch === branch);
  const rank = (code: WaitingCode): number => code.carried_here ? 2 : Number(code.branch !== branch);
  return (await trust.stillCounting(saved))
    .map((code) => ({ ...code, is_default: branch !== undefined && code.default_on === branch }))
    .sort((a, b) => rank(a) - rank(b));
}
