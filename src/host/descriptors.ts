// Standard input and output by their descriptors, for commands that must cost little more than the runtime's start.
// Opening `process.stdin` or `process.stdout` takes milliseconds.
import { Buffer } from "node:buffer";
import { readSync, writeSync } from "node:fs";
import process from "node:process";

/** A pipe that will not block refuses this way of reading, and needs the stream. */
export async function* readByDescriptor(): AsyncGenerator<Buffer> {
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

/** Writes the answer, if there is one, to each line of standard input. */
export async function answerLines(answer: (line: string) => string | undefined): Promise<void> {
  let rest = Buffer.alloc(0);
  for await (const chunk of readByDescriptor()) {
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1)) {
      const line = rest.toString("utf8", 0, end).trim();
      const reply = line && answer(line);
      if (reply) writeSync(1, `${reply}\n`);
    }
  }
}
