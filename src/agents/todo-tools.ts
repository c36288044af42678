// Reads the calls with which agents keep their to-do lists. Only a step's title and status are taken.
import type { Step, StepChange } from "../core/state/progress.ts";
import { firstText, member } from "./provider.ts";

const MOST_ITEMS = 1_000;

function statusOf(said: unknown): Step["status"] | undefined {
  if (typeof said !== "string") return undefined;
  if (/^in.progress$/.test(said)) return "begun";
  if (said === "completed") return "done";
  return said === "cancelled" || said === "deleted" ? "dropped" : "open";
}

const idOf = (said: unknown): string | undefined =>
  typeof said === "string" || typeof said === "number" ? String(said).slice(0, 64) : undefined;

/** A tool that is given the list as `list`, with each step's title as `title`. Cursor's may be given a part to merge. */
const listing = (list: string, title: string) => (input: unknown): StepChange | undefined => {
  const items = member(input, list);
  if (!Array.isArray(items)) return undefined;
  const steps = items.slice(0, MOST_ITEMS).map((item) => ({
    id: idOf(member(item, "id")),
    text: firstText(member(item, title)),
    status: statusOf(member(item, "status")),
  }));
  return { isWhole: member(input, "merge") !== true, steps };
};

const one = (id: unknown, input: unknown): StepChange => ({
  isWhole: false,
  steps: [{ id: idOf(id), text: firstText(member(input, "subject")), status: statusOf(member(input, "status")) }],
});

const READERS: Record<string, (input: unknown, result: unknown) => StepChange | undefined> = {
  TodoWrite: listing("todos", "content"),
  TaskCreate: (input, result) => one(member(result, "task", "id"), input),
  TaskUpdate: (input) => one(member(input, "taskId"), input),
  update_plan: listing("plan", "step"),
  write_todos: listing("todos", "description"),
  todowrite: listing("todos", "content"),
  manage_todo_list: listing("todoList", "title"),
};

/** Undefined for any other tool, and for a call that failed. */
export function readStepChange(tool: string | undefined, input: unknown, result: unknown): StepChange | undefined {
  if (!tool || !Object.hasOwn(READERS, tool)) return undefined;
  return member(result, "success") === false || member(result, "error") ? undefined : READERS[tool](input, result);
}
