// Standard input, output and error. Everything printed passes through `printable`.
import { Buffer } from "node:buffer";
import { fstatSync } from "node:fs";
import process from "node:process";
import type { Readable, Writable } from "node:stream";
import { inspect } from "node:util";
import { Failure } from "../core/failure.ts";
import { type Colour, type Paint, printable } from "../core/text.ts";
import { readByDescriptor } from "./descriptors.ts";
import type { Variables } from "./git/variables.ts";
import type { Terminal } from "./invocation.ts";

type Output = Writable & { isTTY?: boolean };

/** `process` is one. It opens each stream at its first use, which takes milliseconds, so read only the one you need. */
export interface Streams {
  stdin: Readable & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
}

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

/** Colours text for standard output, if that is a terminal and its user wants colour. */
export const paintFor = (streams: Streams, { NO_COLOR, TERM }: Variables): Paint => (colour, text) =>
  streams.stdout.isTTY && !NO_COLOR && TERM !== "dumb" ? `${MARK}${CODES[colour]}m${text}${MARK}0m` : text;

export const paint: Paint = (colour, text) => paintFor(process, process.env)(colour, text);

/** The columns that help may fill. */
export const textWidth = (): number => Math.min(process.stdout.columns || Infinity, 100);

/** Resolves when the text has been taken, or when the reader has gone, as `head` does. A full disk is a failure. */
export async function print(streams: Streams, name: "stdout" | "stderr", text: string): Promise<void> {
  if (text === "") return;
  const line = `${printable(text).replaceAll(MARK, "\x1b[")}\n`;
  const target = streams[name];
  if (target.listenerCount("error") === 0) target.on("error", () => {});
  const cause = await new Promise<Error | null | undefined>((done) => target.write(line, done)).catch((error) => error);
  if (!cause || name === "stderr" || /EPIPE|ECONNRESET|Broken pipe/.test(cause.message)) return;
  const message = `Standard output could not be written (${cause.message}). Send it elsewhere, or make room.`;
  throw new Failure("internal", "output_failed", message, { cause });
}

/** An error with its stack and causes, for someone who is debugging. */
export const printFault = (streams: Streams, error: unknown): void => void streams.stderr.write(`${inspect(error)}\n`);

async function readAll(source: AsyncIterable<Buffer>, mostBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    if ((size += chunk.length) > mostBytes) {
      throw new Failure("declined", "input_too_large", `Standard input is over ${mostBytes} bytes. Send less.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function ask({ stdin, stderr }: Streams, question: string, interrupted = ""): Promise<string> {
  const { createInterface } = await import("node:readline");
  const reader = createInterface({ input: stdin, output: stderr });
  return new Promise<string>((resolve) =>
    reader.on("close", () => resolve(interrupted)).question(printable(question), resolve)
  )
    .finally(() => reader.close());
}

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 400;

export function terminalOn(streams: Streams): Terminal {
  let nextShown: number | undefined;
  return {
    get interactive(): boolean {
      const mayBe = streams !== process || fstatSync(0).isCharacterDevice();
      return Boolean(mayBe && streams.stdin.isTTY && streams.stderr.isTTY);
    },
    input: (mostBytes) => readAll(streams.stdin, mostBytes),
    ask: (question, interrupted) => ask(streams, question, interrupted),
    notice: (text) => void print(streams, "stderr", text),
    progress(what, done, total): void {
      nextShown ??= Date.now() + QUIET_MS;
      if (!streams.stderr.isTTY || done < total && Date.now() < nextShown) return;
      nextShown = done < total ? Date.now() + 100 : undefined;
      streams.stderr.write(done < total ? `\r${what}: ${done} of ${total}\x1b[K` : "\r\x1b[K");
    },
  };
}

/** Standard input for a hook, which has nothing else to do meanwhile. Opening `process.stdin` takes milliseconds. */
export function readHookInput(mostBytes: number): Promise<string> {
  return terminalOn(process).interactive ? Promise.resolve("") : readAll(readByDescriptor(), mostBytes);
}
