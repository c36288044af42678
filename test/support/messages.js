// Values sent over a pipe as lines of JSON. Both ends block, and they take turns, so a pipe holds one line at most.
import { Buffer } from "node:buffer";
import { readSync, writeFileSync } from "node:fs";

export const send = (descriptor, message) => writeFileSync(descriptor, `${JSON.stringify(message)}\n`);

const space = Buffer.alloc(65_536);

/** Undefined when the other end has gone. */
export function receive(descriptor) {
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 0x0a) {
    const size = readSync(descriptor, space);
    if (size === 0) return undefined;
    chunks.push(Buffer.from(space.subarray(0, size)));
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}
