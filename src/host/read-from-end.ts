import { Buffer } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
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

/** The last bytes of a file as text. What is no regular file reads as empty, since opening a pipe would block. */
export function readTail(path: string, mostBytes: number): { text: string; isWhole: boolean } {
  const stat = statSync(path);
  if (!stat.isFile()) return { text: "", isWhole: true };
  const bytes = Buffer.alloc(Math.min(stat.size, mostBytes));
  const file = openSync(path, "r");
  try {
    const length = readSync(file, bytes, 0, bytes.length, stat.size - bytes.length);
    return { text: bytes.toString("utf8", 0, length), isWhole: stat.size <= mostBytes };
  } finally {
    closeSync(file);
  }
}
