import { Buffer } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { ifPresent } from "./files.ts";

const BLOCK_BYTES = 128 * 1024;

/** A file in blocks of whole lines, the last block first. A block is good only until the next is asked for. */
export function* blocksFromEnd(path: string): Generator<Buffer> {
  const file = ifPresent(() => openSync(path, "r"));
  if (file === undefined) return;
  try {
    let buffer = Buffer.allocUnsafe(BLOCK_BYTES);
    for (let end = fstatSync(file).size; end > 0;) {
      const start = Math.max(0, end - buffer.length);
      const block = buffer.subarray(0, ifPresent(() => readSync(file, buffer, 0, end - start, start)));
      const from = start === 0 ? 0 : block.indexOf(10);
      // One line fills the buffer.
      if (start > 0 && (from < 0 || from === block.length - 1)) buffer = Buffer.allocUnsafe(buffer.length * 2);
      else {
        yield block.subarray(from);
        end = start + from;
      }
    }
  } finally {
    closeSync(file);
  }
}
