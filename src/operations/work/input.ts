// What a worker gives a command.
import { Buffer } from "node:buffer";
import { createReadStream } from "node:fs";
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { byteLength } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { errorCode } from "../../host/files.ts";
import { described, flag } from "../operation.ts";

/** Far over what can be published, so that a long text is still saved, and a stray log file is not. */
export const MOST_BYTES = 1024 * 1024;

/** A text that has to say something. */
export function phrase(placeholder: string, description: string, most = 4096): v.GenericSchema<string> {
  const checked = v.pipe(
    v.string(),
    v.regex(/\S/, "must not be blank"),
    v.maxLength(most, `must be at most ${most} characters`),
  );
  return described(checked, description, placeholder);
}

/** What a handover does with the active task. */
export const TASK_INPUT = {
  close: flag("Mark the active task as handed over"),
  no_task: flag("Write it with no task, even if one is active"),
};

export function checkTaskInput({ close, no_task }: { close?: boolean; no_task?: boolean }): void {
  if (!close || !no_task) return;
  throw new Failure("usage", "usage", "--close is about the task that --no-task leaves out. Give one of them.");
}

export function bounded(text: string, what = "The text", most = MOST_BYTES): string {
  if (byteLength(text) <= most) return text;
  throw new Failure("declined", "input_too_large", `${what} is over ${most} bytes. Send less.`);
}

/** A file named on the command line, where `-` is standard input. It may be a pipe, so it is read as a stream. */
export async function readGiven(path: string, env: Environment, most = MOST_BYTES): Promise<string> {
  if (path === "-" || path === "/dev/stdin") return env.terminal.input(most);
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of createReadStream(path, { end: most })) chunks.push(chunk);
  } catch (cause) {
    const message = `Could not read ${path} (${errorCode(cause)}). Name a readable file, or - for standard input.`;
    throw new Failure("missing", "file_unreadable", message, { cause });
  }
  return bounded(Buffer.concat(chunks).toString(), path, most);
}
