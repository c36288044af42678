// Takes a handover from flags, a file, standard input or the editor, reads it into the three sections and saves it.
import { objectiveIn } from "../../core/briefing/derived.ts";
import { Failure } from "../../core/failure.ts";
import { refusal } from "../../core/handover/problems.ts";
import { type ReadHandover, readHandover, type TypedHandover } from "../../core/handover/read-handover.ts";
import { FLAGS, withHeadings } from "../../core/handover/section-problems.ts";
import { SECTIONS } from "../../core/handover/sections.ts";
import { textOf } from "../../core/handover/typed-text.ts";
import { clip, oneLine, plainLines } from "../../core/text.ts";
import { bounded, MOST_GIVEN_BYTES, readGiven } from "../../host/invocation.ts";
import { BORROWS_OBJECTIVE, type Draft } from "../../workspace/state/notes.ts";
import { resolveNotes, spokenBy } from "../../workspace/state/resolution.ts";
import { isActive, taskIfReadable } from "../../workspace/state/task.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { mayRepeat, withdrawnIfKnown } from "../../workspace/trust/withdrawn-words.ts";
import { surroundingsOf, type Workspace } from "../../workspace/workspace.ts";
import { asProblems, cautionsFor } from "./cautions.ts";
import { draftIsKept, dropDraft, editDraft } from "./draft.ts";
import type { Written } from "./fit.ts";
import { makeRelative } from "./relative-paths.ts";
import { checkTaskInput, saveHandover } from "./save.ts";

export type HandoverInput =
  & Partial<Record<"objective" | "state" | "next" | "body" | "file", string>>
  & Partial<Record<"fit" | "close" | "no_task" | "public", boolean>>;

/** What the worker gave. Undefined when that is nothing. With `editor: false`, a terminal is asked for nothing. */
export async function typedHandover(
  input: HandoverInput,
  workspace: Workspace,
  { editor = true }: { editor?: boolean } = {},
): Promise<TypedHandover | undefined> {
  if (input.body !== undefined && input.file !== undefined) {
    throw new Failure("usage", "usage", "Give --body or --file, not both.");
  }
  checkTaskInput(input);
  const flags = [input.objective, input.state, input.next].flatMap((text, at) => {
    const from = FLAGS[SECTIONS[at]];
    return text === undefined ? [] : [[SECTIONS[at], { text: bounded(text, from), from }]];
  });
  const given = Object.fromEntries(flags);
  if (input.body !== undefined || input.file !== undefined) {
    const text = input.body === undefined ? await readGiven(input.file!, workspace) : bounded(input.body);
    if (plainLines(text).trim() || flags.length > 0) return { text, given };
    const remedy = "Write the handover there, or use --objective, --state and --next.";
    throw new Failure(
      "declined",
      "handover_empty",
      `${input.file ?? "--body"} is empty, so nothing was written. ${remedy}`,
    );
  }
  if (flags.length === SECTIONS.length) return { text: "", given };
  const ask = async (): Promise<string> => editor && flags.length === 0 ? await editDraft(workspace) : "";
  const text = workspace.terminal.interactive ? await ask() : await workspace.terminal.input(MOST_GIVEN_BYTES);
  return text.trim() || flags.length > 0 ? { text: bounded(text), given } : undefined;
}

/** Tells whether a text that a message is about to repeat holds a secret. */
async function secretsAmong(texts: string[], workspace: Workspace): Promise<(text: string) => boolean> {
  if (texts.length === 0) return () => false;
  const { screenText } = await import("../../host/screening.ts");
  const shown = texts.slice(0, 100);
  const found = await screenText(shown.map((text) => clip(oneLine(text), 400)).join("\n"), surroundingsOf(workspace));
  const safe = new Set(shown.filter((_, at) => !found.some(({ code, line }) => code === "secret" && line === at + 1)));
  return (text) => !safe.has(text);
}

/**
 * The error for a handover that cannot be read. It also names what would stop the publication, so that one edit is
 * enough.
 */
async function refusalOf(
  read: ReadHandover,
  typed: TypedHandover,
  fits: boolean,
  workspace: Workspace,
): Promise<Failure> {
  const isSecret = await secretsAmong(
    read.problems.flatMap(({ headings = [] }) => headings.map(({ text }) => text)),
    workspace,
  );
  const cautions = (await cautionsFor(read.lines, workspace)).filter(({ code }) => !fits || code === "secret");
  const problems = [
    ...read.problems.map((found) => withHeadings(found, ({ text }) => isSecret(text))),
    ...asProblems(cautions),
  ];
  const { code, message } = refusal(problems);
  return new Failure("declined", code, message + draftIsKept(workspace, typed.text));
}

/** Which heading was read as what, and whether the text claims another branch. */
async function accountOf(
  { sources, branch }: ReadHandover,
  workspace: Workspace,
): Promise<Pick<Written, "notices" | "warnings">> {
  const isSecret = await secretsAmong(
    [...branch ? [branch] : [], ...sources.flatMap(({ headings = [] }) => headings)],
    workspace,
  );
  const named = (text: string): string => isSecret(text) ? "(not shown)" : JSON.stringify(clip(oneLine(text), 60));
  const readAs = sources.map(({ section, headings = [], from }) =>
    `${from ?? clip(headings.map(named).join(" and "), 300)} as the ${section}`
  );
  const { branch: here = "a detached HEAD" } = workspace;
  return {
    notices: readAs.length > 0 ? [`Read ${readAs.join(", ")}.`] : [],
    warnings: branch && branch !== here
      ? [`The front matter names the branch ${named(branch)}, but the handover is saved for ${here}, where git is.`]
      : [],
  };
}

/** Reads it into the three sections and saves it, with `fields` added to its front matter. */
export async function authorHandover(
  typed: TypedHandover,
  input: HandoverInput,
  workspace: Workspace,
  fields?: Draft["fields"],
): Promise<Written> {
  const alone = readHandover(typed);
  // With --public the author states the Objective, since the task and the last handover may be private.
  const objective = alone.lacksObjective && !input.public ? await earlierObjective(workspace, input) : undefined;
  const read = objective ? readHandover({ ...typed, objective }) : alone;
  const borrowed = objective?.from === FROM_EARLIER && { [BORROWS_OBJECTIVE]: "true" };
  const { lines, notices } = await makeRelative(read.lines, workspace);
  if (read.problems.length > 0) {
    if (input.public && read.lacksObjective) {
      workspace.terminal.notice("With --public, no Objective is taken from earlier work, since that may be private.");
    }
    throw await refusalOf({ ...read, lines }, typed, input.fit ?? false, workspace);
  }
  const note = await saveHandover(workspace, {
    body: textOf(lines),
    fields: { ...fields, ...borrowed },
    close: input.close,
    noTask: input.no_task,
  });
  dropDraft(workspace, typed.text);
  const account = await accountOf(read, workspace);
  return { note, isNew: true, lines, notices: [...account.notices, ...notices], warnings: account.warnings };
}

export const FROM_EARLIER = "the previous handover's";

/** The Objective for a handover that states none: the active task's title, else that of the branch's last handover. */
export async function earlierObjective(
  workspace: Workspace,
  { no_task }: { no_task?: boolean },
): Promise<TypedHandover["objective"]> {
  const withdrawn = await withdrawnIfKnown(workspace);
  const task = no_task ? undefined : withdrawn.taskUnlessWithdrawn(taskIfReadable(workspace, () => {}));
  if (isActive(task)) return { text: task.title, from: "the task" };
  const found = resolveNotes(workspace, "handover", undefined);
  const note = found && spokenBy(found);
  const text = note && await mayRepeat(note, withdrawn, new WordsTrust(workspace)) && objectiveIn(note.body);
  return text ? { text, from: FROM_EARLIER } : undefined;
}
