import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { readPolicy } from "../../host/settings/files.ts";
import type { Note } from "../../workspace/state/notes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { startAutoSync } from "../sync/background.ts";
import { asWarnings, cautionsFor } from "./cautions.ts";
import { deriveHandover } from "./derive.ts";
import { fitHandover } from "./fit.ts";
import { checkTaskInput } from "./save.ts";
import { authorHandover, type HandoverInput, typedHandover } from "./write-handover.ts";

export const SavedHandover = v.object({
  path: v.string(),
  name: v.string(),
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
  const warnings = [...found, ...asWarnings(await cautionsFor(lines, workspace))];
  for (const notice of notices) workspace.terminal.notice(`note: ${notice}`);
  for (const warning of warnings) workspace.terminal.notice(`warning: ${warning}`);
  await startAutoSync(workspace, "handover");
  return { path: note.path, name: note.name, warnings, notices };
}

export async function deriveHandoverNow(
  workspace: Workspace,
  input: { close?: boolean; no_task?: boolean },
): Promise<Pick<Note, "path" | "name">> {
  checkTaskInput(input);
  const { close, no_task: noTask } = input;
  const policy = await readPolicy(workspace);
  const { path, name } = (await deriveHandover(workspace, { always: true, close, noTask, policy }))!;
  await startAutoSync(workspace, "handover");
  return { path, name };
}
