// Cuts a stream of bytes into lines, and never holds more of one than a limit.
import { Buffer } from "node:buffer";

const LINE_FEED = 10;

/** Stands for a line that passed the limit. */
export const TOO_LONG = Symbol("too long");

export async function* linesOf(
  input: AsyncIterable<Uint8Array>,
  mostBytes: number,
): AsyncGenerator<string | typeof TOO_LONG> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  const add = (piece: Uint8Array): void => {
    size += piece.length;
    if (size > mostBytes) pieces = [];
    else pieces.push(piece);
  };
  const take = (): string | typeof TOO_LONG => {
    const line = size > mostBytes ? TOO_LONG : Buffer.concat(pieces).toString();
    [pieces, size] = [[], 0];
    return line;
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (size > 0) yield take();
}
