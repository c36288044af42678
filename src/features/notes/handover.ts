// Takes a handover from flags, a file, standard input or the editor, reads it into the three sections and saves it.
import * as v from "valibot";
import { objectiveIn } from "../../core/briefing/derived.ts";
import { Failure } from "../../core/failure.ts";
import { refusal } from "../../core/handover/problems.ts";
import { type ReadHandover, readHandover, type TypedHandover } from "../../core/handover/read-handover.ts";
import { FLAGS, withHeadings } from "../../core/handover/section-problems.ts";
import { SECTIONS } from "../../core/handover/sections.ts";
import { TEMPLATE, textOf } from "../../core/handover/typed-text.ts";
import { clip, oneLine, plainLines } from "../../core/text.ts";
import { bounded, MOST_GIVEN_BYTES, readGiven } from "../../host/invocation.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { statePath } from "../../host/state-directory.ts";
import { openEditor } from "../../host/user-programs.ts";
import { BORROWS_OBJECTIVE, branchKey, type Draft } from "../../workspace/state/notes.ts";
import { resolveNotes, spokenBy } from "../../workspace/state/resolution.ts";
import { isActive, taskIfReadable } from "../../workspace/state/task.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { mayRepeat, withdrawnIfKnown } from "../../workspace/trust/withdrawn-words.ts";
import { surroundingsOf, type Workspace } from "../../workspace/workspace.ts";
import { asProblems, asWarnings, cautionsFor, isBlocking } from "./cautions.ts";
import { deliverHandover, SavedNote } from "./delivery.ts";
import { deriveHandover } from "./derive.ts";
import { fitHandover, type WrittenHandover } from "./fit.ts";
import { makeRelative, saveHandover } from "./save.ts";

export type HandoverInput =
  & Partial<Record<"objective" | "state" | "next" | "body" | "file", string>>
  & Partial<Record<"fit" | "close" | "no_task" | "public", boolean>>;

/** A handover typed in the editor stays in this file until it is saved, whatever goes wrong in between. */
const draftName = ({ stateKey }: Workspace): string => `drafts/handover--${branchKey(stateKey)}.md`;

/** Removes the draft when `saved` is what it holds. */
function dropDraft(workspace: Workspace, saved: string): void {
  const name = draftName(workspace);
  if (workspace.checkoutState.read(name) === saved) workspace.checkoutState.remove(name);
}

/** A sentence to end a refusal with, when `typed` is what the draft holds. */
function draftIsKept(workspace: Workspace, typed: string): string {
  const name = draftName(workspace);
  if (workspace.checkoutState.read(name) !== typed) return "";
  return ` Your text is kept in ${statePath(name)}; run the command again to go on with it.`;
}

/** Opens the branch's draft, or the template. Empty when the person wrote nothing. */
async function editDraft(workspace: Workspace): Promise<string> {
  const name = draftName(workspace);
  workspace.checkoutState.create(name, TEMPLATE);
  const endedWell = await openEditor(workspace.variables, workspace.config, workspace.top, statePath(name));
  const typed = workspace.checkoutState.read(name) ?? "";
  const isBlank = ["", TEMPLATE.trim()].includes(plainLines(typed).trim());
  if (isBlank) dropDraft(workspace, typed);
  if (endedWell) return isBlank ? "" : typed;
  const message = "The editor failed or was aborted, so no handover was written. EDITOR chooses another.";
  throw new Failure("declined", "editor_failed", message + draftIsKept(workspace, typed));
}

function checkTaskInput({ close, no_task }: { close?: boolean; no_task?: boolean }): void {
  if (!close || !no_task) return;
  throw new Failure("usage", "usage", "--close is about the task that --no-task leaves out. Give one of them.");
}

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
    const message = `${input.file ?? "--body"} is empty, so nothing was written. ${remedy}`;
    throw new Failure("declined", "handover_empty", message);
  }
  if (flags.length === SECTIONS.length) return { text: "", given };
  let text = "";
  if (!workspace.terminal.interactive) text = await workspace.terminal.input(MOST_GIVEN_BYTES);
  else if (editor && flags.length === 0) text = await editDraft(workspace);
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
  const quoted = read.problems.flatMap(({ headings = [] }) => headings.map(({ text }) => text));
  const isSecret = await secretsAmong(quoted, workspace);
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
): Promise<Pick<WrittenHandover, "notices" | "warnings">> {
  const quoted = sources.flatMap(({ headings = [] }) => headings);
  const isSecret = await secretsAmong(branch ? [branch, ...quoted] : quoted, workspace);
  const named = (text: string): string => isSecret(text) ? "(not shown)" : JSON.stringify(clip(oneLine(text), 60));
  const readAs = sources.map(({ section, headings = [], from }) =>
    `${from ?? clip(headings.map(named).join(" and "), 300)} as the ${section}`
  );
  const here = workspace.branch ?? "a detached HEAD";
  return {
    notices: readAs.length > 0 ? [`Read ${readAs.join(", ")}.`] : [],
    warnings: branch && branch !== here
      ? [`The front matter names the branch ${named(branch)}, but the handover is saved for ${here}, where git is.`]
      : [],
  };
}

const FROM_EARLIER = "that of the previous handover";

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

/** Reads it into the three sections and saves it, with `fields` added to its front matter. */
export async function authorHandover(
  typed: TypedHandover,
  input: HandoverInput,
  workspace: Workspace,
  fields?: Draft["fields"],
): Promise<WrittenHandover> {
  const alone = readHandover(typed);
  // With --public the author states the Objective, since the task and the last handover may be private.
  const objective = alone.lacksObjective && !input.public ? await earlierObjective(workspace, input) : undefined;
  const read = objective ? readHandover({ ...typed, objective }) : alone;
  const borrowed = objective?.from === FROM_EARLIER && { [BORROWS_OBJECTIVE]: "true" };
  const { lines, notices } = makeRelative(read.lines, workspace);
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

export const SavedHandover = v.object({
  ...SavedNote.entries,
  warnings: v.array(v.string()),
  notices: v.array(v.string()),
});
export type SavedHandover = v.InferOutput<typeof SavedHandover>;

/** The whole of `handover`: save it, warn of what would stop its publication, and let the automatic sync know. */
export async function handOver(workspace: Workspace, input: HandoverInput): Promise<SavedHandover> {
  const typed = await typedHandover(input, workspace);
  if (typed === undefined) {
    const remedy =
      "Send Objective, Current State and Next Action on standard input, or use --objective, --state and --next.";
    throw new Failure("declined", "handover_empty", `The handover is empty, so nothing was written. ${remedy}`);
  }
  const written = await authorHandover(typed, input, workspace);
  const { note, lines, notices, warnings: found } = input.fit ? await fitHandover(written, workspace) : written;
  const cautions = await cautionsFor(lines, workspace);
  const warnings = [...found, ...asWarnings(cautions)];
  for (const notice of notices) workspace.terminal.notice(`note: ${notice}`);
  for (const warning of warnings) workspace.terminal.notice(`warning: ${warning}`);
  // Automatic sync cuts a handover that is too long, and `leave` can be told to.
  const isBarred = cautions.some((caution) => isBlocking(caution) && caution.code !== "too_long");
  const delivery = await deliverHandover(workspace, { isBarred });
  return { path: note.path, name: note.name, delivery, warnings, notices };
}

export async function deriveHandoverNow(
  workspace: Workspace,
  input: { close?: boolean; no_task?: boolean },
): Promise<SavedNote> {
  checkTaskInput(input);
  const { close, no_task: noTask } = input;
  const policy = await readPolicy(workspace);
  const { path, name } = (await deriveHandover(workspace, { always: true, close, noTask, policy }))!;
  return { path, name, delivery: await deliverHandover(workspace) };
}
