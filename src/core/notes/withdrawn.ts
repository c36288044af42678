// Finds what a checkout first published in a record that has since been withdrawn. The record itself is gone by then,
// so this goes by the ledger: it is all that was written on its branch since the record before it.

/** The members of a ledger line that matter here. */
interface Entry {
  event: string;
  [member: string]: unknown;
}

/** Each is named as the ledger names it. */
export type Written = "note" | "decision" | "question" | "task" | "episode";

export interface Withdrawals {
  /** How many of this checkout's records were withdrawn. */
  count: number;
  has(kind: Written, name: string | undefined): boolean;
}

const fileName = (path: unknown): string => String(path).split("/").at(-1)!;

function writtenBy(entry: Entry): string | undefined {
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

/** `entries` are the newest first. */
export function findWithdrawals(entries: Iterable<Entry>, withdrawn: { has(record: string): boolean }): Withdrawals {
  const verdicts = new Map<string, boolean>();
  /** The branches whose next record after this point was withdrawn. */
  const branches = new Set<unknown>();
  let isNextWithdrawn = false;
  let count = 0;
  for (const entry of entries) {
    if (entry.event === "continuity.published") {
      isNextWithdrawn = withdrawn.has(String(entry.record));
      if (isNextWithdrawn) {
        count++;
        branches.add(entry.branch);
        verdicts.set(`note ${entry.handover}`, true).set(`episode ${entry.session}`, entry.session !== undefined);
      } else branches.delete(entry.branch);
    }
    const name = writtenBy(entry);
    // A new task, and a decision that has none, go with the next record of any branch.
    const isShared = entry.event === "task.started" || entry.event === "decision.recorded" && !entry.task_id;
    // What was written again afterwards, such as a task's title, is judged by that later time.
    if (name && !verdicts.has(name)) verdicts.set(name, branches.has(entry.branch) || isShared && isNextWithdrawn);
  }
  return { count, has: (kind, name) => verdicts.get(`${kind} ${name}`) ?? false };
}
