// current.yaml, the one task of a checkout, and the archive of those before it.
import { Failure } from "../../core/failure.ts";
import { type Fields, listField, parseFields, textField } from "../../core/local/fields.ts";
import { type StateDirectory, statePath } from "./directory.ts";

export const CURRENT_TASK = "current.yaml";
export const archivedTask = (id: string): string => `archive/${id}.yaml`;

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
