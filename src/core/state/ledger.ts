// The ledger is a clone's log of events. These are the events that we write to it, and what they say about
// withdrawn records. Members are in snake case, as they are in the file.

/** Whether a session ended in good order. Some agents never say, and then it did if it wrote a handover. */
export type Orderly = boolean | "if_handed_over";

interface AgentSession {
  provider?: string;
  provider_session?: string;
}

type FromProvider = AgentSession & { provider_event: string };

export type ProviderOutcome =
  | { event: "provider.event.received"; reason?: string; orderly?: Orderly }
  | { event: "provider.event.skipped"; reason: string }
  | { event: "provider.event.failed"; reason: string };

type EventBody =
  | { event: "task.started"; profile: string; owner: string; scope: string[] }
  | { event: "task.amended"; scope: string[] }
  | { event: "task.finished"; outcome: string }
  | { event: "task.refused"; outcome: string; unmet: string[] }
  | { event: "task.handed_over"; handover_path: string; closed: boolean }
  | { event: "task.checkpoint"; checkpoint_path: string }
  | { event: "decision.recorded"; decision: string }
  /** `came_with` names the handover with which a question arrived from another machine. */
  | { event: "question.opened"; question: string; came_with?: string }
  | { event: "question.resolved"; question: string; answer: string }
  | { event: "session.started"; owner: string } & AgentSession
  | { event: "session.closed"; outcome: string; session_path: string }
  | { event: "session.recovered"; session_id: string; reason: string }
  | { event: "continuity.published"; record: string; handover: string }
  /** `private_line` marks a private record from a device that is not this person's own. */
  | { event: "continuity.resumed"; record: string; handover_path: string; private_line?: true }
  | { event: "branch.renamed"; from: string; to: string; at: number; since?: number }
  | { event: "ledger.rotated"; archived: number; kept: number; archive?: string }
  | ProviderOutcome & FromProvider;

/** `session` is the id of the episode in which it happened. */
export type LedgerEvent = EventBody & { session?: string; task_id?: string };

export type EventType = LedgerEvent["event"];

// dprint-ignore
const TEXT_MEMBERS = [
  "ts", "head", "branch", "checkout", "session", "task_id", "handover_path", "checkpoint_path", "session_path", "record",
  "handover", "decision", "question", "came_with", "provider", "provider_session", "provider_event", "reason", "from", "to",
] as const;

export type TextMember = "event" | typeof TEXT_MEMBERS[number];

/**
 * A line as it is read. Another tool or an editor may have written it, so only `event` is sure to be there. `checkout`
 * names the linked worktree in which it happened.
 */
export interface LedgerEntry extends Partial<Record<TextMember, string>> {
  event: string;
  orderly?: Orderly;
  private_line?: boolean;
  at?: number;
  since?: number;
  /** When its branch was made, in seconds since 1970. */
  branch_made?: number;
}

/** A line's members, whatever their types. Undefined for a line that is torn, or is no event. */
export function parseLedgerLine(line: string): { event: string; [member: string]: unknown } | undefined {
  try {
    const members = JSON.parse(line);
    return typeof members.event === "string" ? members : undefined;
  } catch {
    return undefined;
  }
}

/** The same as a typed value, without any member that should be text and is not. */
export function parseEntry(line: string): LedgerEntry | undefined {
  const members = parseLedgerLine(line);
  for (const name of members ? TEXT_MEMBERS : []) if (typeof (members![name] ?? "") !== "string") delete members![name];
  return members;
}

/** The kinds of thing that a record publishes. */
export type WrittenKind = "note" | "decision" | "question" | "task" | "episode";

export interface Withdrawals {
  /** How many of this checkout's records were withdrawn. */
  count: number;
  /** By branch, when the last of them was published. */
  lastAt: Map<string | undefined, string | undefined>;
  /** Whether it was first published in a withdrawn record. `name` is the one that the ledger has for it. */
  has(kind: WrittenKind, name: string | undefined): boolean;
}

const fileName = (path: unknown): string => String(path).split("/").at(-1)!;

function writtenBy(entry: LedgerEntry): string | undefined {
  const names: Record<string, string> = {
    "task.handed_over": `note ${fileName(entry.handover_path)}`,
    "task.checkpoint": `note ${fileName(entry.checkpoint_path)}`,
    "decision.recorded": `decision ${entry.decision}`,
    "question.opened": `question ${entry.question}`,
    "question.resolved": `question ${entry.question}`,
    "task.started": `task ${entry.task_id}`,
    "task.amended": `task ${entry.task_id}`,
  };
  return Object.hasOwn(names, entry.event) ? names[entry.event] : undefined;
}

/**
 * Finds what this checkout first published in records that have since been withdrawn. Those records are gone, so this
 * goes by the ledger: a record held all that was written on its branch since the record before it.
 * `entries` are the newest first.
 */
export function findWithdrawals(
  entries: Iterable<LedgerEntry>,
  withdrawn: { has(record: string): boolean },
): Withdrawals {
  const verdicts = new Map<string, boolean>();
  /** The branches whose next record after this point was withdrawn. */
  const branches = new Set<unknown>();
  /** The same for checkouts. */
  const checkouts = new Set<string | undefined>();
  /** The handovers of the withdrawn records. */
  const sent = new Set<unknown>();
  const lastAt: Withdrawals["lastAt"] = new Map();
  let count = 0;
  for (const entry of entries) {
    if (entry.event === "continuity.published") {
      if (withdrawn.has(entry.record ?? "")) {
        count++;
        if (!lastAt.has(entry.branch)) lastAt.set(entry.branch, entry.ts);
        checkouts.add(entry.checkout);
        branches.add(entry.branch);
        sent.add(entry.handover);
        verdicts.set(`note ${entry.handover}`, true).set(`episode ${entry.session}`, entry.session !== undefined);
      } else {
        branches.delete(entry.branch);
        checkouts.delete(entry.checkout);
      }
    }
    const name = writtenBy(entry);
    // A record may be published or withdrawn after the episode whose to-do list its handover holds has ended.
    if (entry.event === "task.handed_over" && entry.session && sent.has(fileName(entry.handover_path))) {
      verdicts.set(`episode ${entry.session}`, true);
    }
    // A new task goes with the next record of its checkout, on any branch. In what earlier releases published, so did
    // a decision that has no task.
    const isShared = entry.event === "task.started" || entry.event === "decision.recorded" && !entry.task_id;
    // What was written again afterwards, such as a task's title, is judged by its latest writing.
    if (name && !verdicts.has(name)) {
      verdicts.set(name, branches.has(entry.branch) || isShared && checkouts.has(entry.checkout));
    }
  }
  return { count, lastAt, has: (kind, name) => verdicts.get(`${kind} ${name}`) ?? false };
}
