// A handover in a worker's own words, from wherever they give it.
import { Failure } from "../../core/failure.ts";
import { handoverBody } from "../../core/local/body.ts";
import { SECTIONS } from "../../core/local/sections.ts";
import type { Environment } from "../../host/environment.ts";
import { option } from "../operation.ts";
import { cautionsFor } from "./cautions.ts";
import { dropDraft, editDraft } from "./draft.ts";
import { bounded, checkTaskInput, MOST_BYTES, readGiven, TASK_INPUT } from "./input.ts";
import { saveHandover } from "./save.ts";

/** An operation that takes these lists `file` under `commandLineOnly`. */
export const HANDOVER_INPUT = {
  objective: option("TEXT", "The Objective: what the work is for"),
  state: option("TEXT", "The Current State: what works, what does not, what was tried"),
  next: option("TEXT", "The Next Action: the first thing to do"),
  body: option("TEXT", "Instead, the whole handover: Markdown with those three sections"),
  file: option("FILE", "Instead, read the whole handover from this file"),
  ...TASK_INPUT,
};

export type HandoverInput =
  & Partial<Record<"objective" | "state" | "next" | "body" | "file", string>>
  & Partial<Record<"close" | "no_task", boolean>>;

const PARTS = ["objective", "state", "next"] as const;

function fromParts(input: HandoverInput): string {
  return PARTS.map((part, at) => {
    const text = input[part]?.trim();
    if (text) return `# ${SECTIONS[at]}\n${text}\n`;
    const message = `The ${SECTIONS[at]} section is empty. Give all of --objective, --state and --next.`;
    throw new Failure("declined", "section_empty", message);
  }).join("\n");
}

/** The text as it was given. Undefined when none was. With `editor: false`, a terminal is asked for nothing. */
export async function handoverText(
  input: HandoverInput,
  env: Environment,
  { editor = true }: { editor?: boolean } = {},
): Promise<string | undefined> {
  const hasParts = PARTS.some((part) => input[part] !== undefined);
  if ([hasParts, input.body !== undefined, input.file !== undefined].filter(Boolean).length > 1) {
    throw new Failure(
      "usage",
      "usage",
      "Give the handover one way: --file, --body, or --objective, --state and --next.",
    );
  }
  checkTaskInput(input);
  if (hasParts) return fromParts(input);
  if (input.body !== undefined) return input.body;
  if (input.file !== undefined) return readGiven(input.file, env);
  if (env.terminal.interactive) return editor ? editDraft(env) : undefined;
  const piped = await env.terminal.input(MOST_BYTES);
  return piped.trim() ? piped : undefined;
}

/** Checks and saves it. Each warning is also given to the terminal as a notice. */
export async function authorHandover(
  text: string,
  input: HandoverInput,
  env: Environment,
): Promise<{ path: string; name: string; warnings: string[] }> {
  const body = handoverBody(bounded(text));
  const { path, name } = await saveHandover(env, { body: body.text, close: input.close, noTask: input.no_task });
  dropDraft(await env.checkout(), text);
  const warnings = await cautionsFor(body, env);
  for (const warning of warnings) env.terminal.notice(`warning: ${warning}`);
  return { path, name, warnings };
}
