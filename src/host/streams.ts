// The process's standard streams. Everything printed passes through `printable`.
import { Buffer } from "node:buffer";
import { fstatSync, readSync, writeSync } from "node:fs";
import process from "node:process";
import { Failure } from "../core/failure.ts";
import { type Colour, type Paint, printable } from "../core/text.ts";
import type { Terminal } from "./terminal.ts";

const CODES: Record<Colour, number> = {
  bold: 1,
  dim: 2,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
};

/** Stands in for an escape until the text has been made printable. No record can guess it. */
const MARK = `\ue000${Math.random().toString(36).slice(2)}`;

/** Opening a standard stream takes milliseconds, so a pipe or a file is used by its descriptor. */
const mayBeTerminal = (descriptor: number): boolean => fstatSync(descriptor).isCharacterDevice();

export const paint: Paint = (colour, text) => {
  const wanted = mayBeTerminal(1) && process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return wanted ? `${MARK}${CODES[colour]}m${text}${MARK}0m` : text;
};

/** The columns that help may fill. */
export const textWidth = (): number => Math.min(mayBeTerminal(1) && process.stdout.columns || Infinity, 100);

/** How many of the bytes standard output takes at once. The stream deals with the rest, and with any error. */
function writtenAtOnce(bytes: Buffer): number {
  try {
    return mayBeTerminal(1) ? 0 : writeSync(1, bytes);
  } catch {
    return 0;
  }
}

/** Resolves when the text has been taken, or when the reader has gone, as `head` does. A full disk is a failure. */
export async function print(stream: "stdout" | "stderr", text: string): Promise<void> {
  if (text === "") return;
  const bytes = Buffer.from(`${printable(text).replaceAll(MARK, "\x1b[")}\n`);
  const rest = bytes.subarray(stream === "stdout" ? writtenAtOnce(bytes) : 0);
  if (rest.length === 0) return;
  const target = process[stream];
  if (target.listenerCount("error") === 0) target.on("error", () => {});
  const cause = await new Promise<Error | null | undefined>((done) => target.write(rest, done)).catch((error) => error);
  if (!cause || stream === "stderr" || /EPIPE|ECONNRESET|Broken pipe/.test(cause.message)) return;
  const message = `Standard output could not be written (${cause.message}). Send it elsewhere, or make room.`;
  throw new Failure("internal", "output_failed", message, { cause });
}

/** Only a pipe that will not block needs the stream. */
async function* standardInput(): AsyncGenerator<Buffer> {
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(65_536);
      const size = readSync(0, chunk, 0, chunk.length, null);
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } catch {
    yield* process.stdin;
  }
}

async function input(mostBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of standardInput()) {
    if ((size += chunk.length) > mostBytes) {
      throw new Failure("declined", "input_too_large", `Standard input is over ${mostBytes} bytes. Send less.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function ask(question: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<string>((resolve) => reader.on("close", () => resolve("")).question(printable(question), resolve))
    .finally(() => reader.close());
}

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 400;

export function processTerminal(): Terminal {
  let nextShown: number | undefined;
  return {
    get interactive(): boolean {
      return Boolean(mayBeTerminal(0) && process.stdin.isTTY && process.stderr.isTTY);
    },
    input,
    ask,
    notice: (text) => void print("stderr", text),
    progress(what, done, total): void {
      nextShown ??= Date.now() + QUIET_MS;
      if (!process.stderr.isTTY || done < total && Date.now() < nextShown) return;
      nextShown = done < total ? Date.now() + 100 : undefined;
      process.stderr.write(done < total ? `\r${what}: ${done} of ${total}\x1b[K` : "\r\x1b[K");
    },
  };
}
