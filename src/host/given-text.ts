// Text that a person or an agent gives a command: from a flag, a file or standard input.
import { Buffer } from "node:buffer";
import { createReadStream } from "node:fs";
import { Failure } from "../core/failure.ts";
import { byteLength } from "../core/text.ts";
import { errorCode } from "./files.ts";
import type { Invocation } from "./invocation.ts";

/** Far more than can be published, so a long handover is still saved but a log file named by mistake is not. */
export const MOST_GIVEN_BYTES = 1024 * 1024;

export function bounded(text: string, what = "The text", most = MOST_GIVEN_BYTES): string {
  if (byteLength(text) <= most) return text;
  throw new Failure("declined", "input_too_large", `${what} is over ${most} bytes. Send less.`);
}

/** A file named on the command line, where `-` is standard input. It may be a pipe, so it is read as a stream. */
export async function readGiven(path: string, invocation: Invocation, most = MOST_GIVEN_BYTES): Promise<string> {
  if (path === "-" || path === "/dev/stdin") return invocation.terminal.input(most);
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of createReadStream(path, { end: most })) chunks.push(chunk);
  } catch (cause) {
    const message = `Could not read ${path} (${errorCode(cause)}). Name a readable file, or - for standard input.`;
    throw new Failure("missing", "file_unreadable", message, { cause });
  }
  return bounded(Buffer.concat(chunks).toString(), path, most);
}
