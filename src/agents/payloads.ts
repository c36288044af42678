// Reads what agents send to a hook: JSON of unknown shape, the calls with which they keep their to-do lists, and the
// nested dialect that Claude Code began and that Codex and Gemini CLI also speak.
import type { Step, StepChange } from "../core/state/progress.ts";
import type { Said } from "../core/state/quotes.ts";
import type { Delivery, EventName, Moment, Payload } from "./provider.ts";

/** The value at a path in JSON of unknown shape. */
export function member(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((found, key) => (found as Payload | null | undefined)?.[key], value);
}

/** The first of the values that is text. */
export function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === "string" && value !== "");
}

/** A count of tokens, or 0 for anything else. */
export const tokens = (value: unknown): number => Number.isSafeInteger(value) ? Math.max(0, value as number) : 0;

const MOST_ITEMS = 1_000;

function statusOf(said: unknown): Step["status"] | undefined {
  if (typeof said !== "string") return undefined;
  if (/^in.progress$/.test(said)) return "begun";
  if (said === "completed") return "done";
  return said === "cancelled" || said === "deleted" ? "dropped" : "open";
}

const idOf = (said: unknown): string | undefined =>
  typeof said === "string" || typeof said === "number" ? String(said).slice(0, 64) : undefined;

/**
 * A tool that is given the list as `list`, with each step's title as `title`. Cursor's may be given a part to merge.
 */
const wholeList = (list: string, title: string) => (input: unknown): StepChange | undefined => {
  const items = member(input, list);
  if (!Array.isArray(items)) return undefined;
  const steps = items.slice(0, MOST_ITEMS).map((item) => ({
    id: idOf(member(item, "id")),
    text: firstText(member(item, title)),
    status: statusOf(member(item, "status")),
  }));
  return { isWhole: member(input, "merge") !== true, steps };
};

const oneStep = (id: unknown, input: unknown): StepChange => ({
  isWhole: false,
  steps: [{ id: idOf(id), text: firstText(member(input, "subject")), status: statusOf(member(input, "status")) }],
});

const READERS: Record<string, (input: unknown, result: unknown) => StepChange | undefined> = {
  TodoWrite: wholeList("todos", "content"),
  TaskCreate: (input, result) => oneStep(member(result, "task", "id"), input),
  TaskUpdate: (input) => oneStep(member(input, "taskId"), input),
  update_plan: wholeList("plan", "step"),
  write_todos: wholeList("todos", "description"),
  todowrite: wholeList("todos", "content"),
  manage_todo_list: wholeList("todoList", "title"),
};

/** What a call did to the to-do list: only titles and statuses. Undefined for any other tool, and for a failed call. */
export function readStepChange(tool: string | undefined, input: unknown, result: unknown): StepChange | undefined {
  if (!tool || !Object.hasOwn(READERS, tool)) return undefined;
  return member(result, "success") === false || member(result, "error") ? undefined : READERS[tool](input, result);
}

/** An agent's names for the events at which it listens. */
export type Names = Record<"start" | Moment, string>;

export const CLAUDE_NAMES: Names = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  tool: "PostToolUse",
  stop: "Stop",
};

export function nestedEvents(names: Names, compact: string): Record<string, EventName> {
  const turns = { [names.prompt]: "turn", [names.tool]: "turn", [names.stop]: "turn" } as const;
  return { [names.start]: "start", [compact]: "compact", SessionEnd: "end", ...turns };
}

export const nestedEntry = (command: string, timeout: number): object => ({
  hooks: [{ type: "command", command, timeout }],
});

export function saidAs(kind: Said["kind"], ...values: unknown[]): Said | undefined {
  const text = firstText(...values);
  return text === undefined ? undefined : { kind, text };
}

function saidIn(payload: Payload, names: Names): Said | undefined {
  const { hook_event_name: event, tool_name, tool_input, tool_response } = payload;
  if (event === names.prompt) return saidAs("request", payload.prompt);
  // Gemini CLI has a name of its own for the reply, and fills in a missing one.
  const reply = payload.prompt_response === "[no response text]" ? undefined : payload.prompt_response;
  if (event === names.stop) return saidAs("reply", payload.last_assistant_message, reply);
  // The hook after this tool runs only once the user has approved. A teammate's plan may still await its leader.
  if (event !== names.tool || tool_name !== "ExitPlanMode" || member(tool_response, "awaitingLeaderApproval")) {
    return undefined;
  }
  return saidAs("plan", member(tool_response, "plan"), member(tool_input, "plan"));
}

export function readNested(payload: Payload, names: Names): Delivery {
  return {
    session: firstText(payload.session_id),
    folder: firstText(payload.cwd),
    transcript: firstText(payload.transcript_path),
    reason: firstText(payload.reason, payload.source),
    moment: (["prompt", "tool"] as const).find((moment) => names[moment] === payload.hook_event_name) ?? "stop",
    continued: payload.stop_hook_active === true,
    subagent: firstText(payload.agent_id) !== undefined,
    manual: payload.trigger === "manual",
    steps: readStepChange(firstText(payload.tool_name), payload.tool_input, payload.tool_response),
    said: saidIn(payload, names),
  };
}

export const envelope = (hookEventName: string, additionalContext: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } });
