// current.yaml, the one task of a checkout, and the archive of those before it.
import { Failure } from "../../core/failure.ts";
import { type Fields, formatFields, listField, parseFields, textField } from "../../core/local/fields.ts";
import { plainLines } from "../../core/text.ts";
import { type StateDirectory, statePath } from "./directory.ts";

export const CURRENT_TASK = "current.yaml";
const archivedTask = (id: string): string => `archive/${id}.yaml`;

export interface Task {
  id: string;
  title: string;
  profile?: string;
  scope: string[];
  outcome: string;
  /** Everything in the file, so that a rewrite keeps the keys that we do not know. */
  fields: Fields;
}

const TASK_ID = /^[\w-]{1,64}$/;

function readTask(state: StateDirectory, name: string): Task | undefined {
  const text = state.read(name);
  if (text === undefined) return undefined;
  const fields = parseFields(text);
  const [id, title, profile, outcome] = ["id", "task", "profile", "outcome"].map((key) => textField(fields, key));
  if (id && TASK_ID.test(id) && title !== undefined && outcome) {
    return { id, title, profile, scope: listField(fields, "scope"), outcome, fields };
  }
  const message = `${statePath(name)} is damaged: it needs id, task and outcome. Mend it, or move it away.`;
  throw new Failure("internal", "task_damaged", message);
}

export const currentTask = (state: StateDirectory): Task | undefined => readTask(state, CURRENT_TASK);

export function findTask(state: StateDirectory, id: string): Task | undefined {
  const current = currentTask(state);
  if (current?.id === id) return current;
  return TASK_ID.test(id) ? readTask(state, archivedTask(id)) : undefined;
}

export const isActive = (task: Task | undefined): task is Task & { outcome: "active" } => task?.outcome === "active";

/** The current task for a writer that no task state may stop: a damaged file is reported and counts as none. */
export function taskIfReadable(state: StateDirectory, report: (message: string) => void): Task | undefined {
  try {
    return currentTask(state);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    report(error.message);
    return undefined;
  }
}

/** Sets keys of the current task and leaves every other line as it is. Hold the `task` lock. */
export function updateTask(state: StateDirectory, changes: Record<string, string>): void {
  const rows = plainLines(state.read(CURRENT_TASK) ?? "").trimEnd().split("\n");
  for (const [key, value] of Object.entries(changes)) {
    const at = rows.findLastIndex((row) => row.startsWith(`${key}:`));
    rows[at < 0 ? rows.length : at] = formatFields({ [key]: value }).trimEnd();
  }
  state.replace(CURRENT_TASK, `${rows.join("\n")}\n`);
}

/** Archives the current task, if there is one, and puts a new one in its place. Hold the `task` lock. */
export function replaceTask(state: StateDirectory, fields: Fields): void {
  const before = currentTask(state);
  if (before) state.replace(archivedTask(before.id), state.bytes(CURRENT_TASK)!);
  state.replace(CURRENT_TASK, formatFields(fields));
}
