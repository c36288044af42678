// Many records' summaries as bytes that are quick to read back. Parsing them as JSON would take as long as the rest of a
// command. Each distinct value is kept once, and a summary is a row of the values' numbers. Most values are text, which
// is kept as one string and cut up without being copied.
import { Buffer } from "node:buffer";
import type { RecordSummary } from "../../core/record/summary.ts";

type Row = Record<Exclude<keyof RecordSummary, "signedLine">, unknown>;

/** The members are written out, since the engine makes such an object many times as fast as one that grows in a loop. */
// dprint-ignore
const rowAt = (all: unknown[], cells: Uint32Array, at: number): Row => ({
  id: all[cells[at++]], key: all[cells[at++]], line: all[cells[at++]], parent: all[cells[at++]],
  passedOver: all[cells[at++]], serial: all[cells[at++]], isSave: all[cells[at++]], backups: all[cells[at++]],
  scope: all[cells[at++]], code: all[cells[at++]], isCodeKept: all[cells[at++]], continuesCode: all[cells[at++]],
  node: all[cells[at++]], label: all[cells[at++]], publishedAt: all[cells[at++]], dirty: all[cells[at++]],
  changedTotal: all[cells[at++]], fingerprint: all[cells[at++]], branch: all[cells[at++]], head: all[cells[at++]],
  session: all[cells[at++]], task: all[cells[at++]], completed: all[cells[at++]], issue: all[cells[at++]],
  name: all[cells[at++]], objective: all[cells[at++]], next: all[cells[at++]], stayed: all[cells[at++]],
  readBy: all[cells[at++]], to: all[cells[at++]], readers: all[cells[at++]], access: all[cells[at]],
});

export const COLUMNS = Object.keys(rowAt([], new Uint32Array(), 0)) as (keyof Row)[];

const isLatin1 = (value: unknown): value is string => typeof value === "string" && !/[^\0-\xff]/.test(value);

/** The bytes are three counts, the rows, the length of each text, the texts, and the other values as JSON. */
export function packSummaries(summaries: readonly RecordSummary[]): Buffer {
  const [texts, others] = [new Map<string, number>(), new Map<string, number>()];
  const numberIn = (known: Map<string, number>, text: string): number =>
    known.get(text) ?? known.set(text, known.size + 1).size;
  // The other values are counted downwards until it is known how many texts come before them. Zero is `undefined`.
  const cells = new Int32Array(summaries.length * COLUMNS.length);
  let at = 0;
  for (const summary of summaries) {
    for (const column of COLUMNS) {
      const value = column === "line" ? summary.signedLine ?? summary.line : summary[column];
      if (isLatin1(value)) cells[at] = numberIn(texts, value);
      else if (value !== undefined) cells[at] = -numberIn(others, JSON.stringify(value));
      at++;
    }
  }
  const text = [...texts.keys()].join("");
  return Buffer.concat([
    ...[
      Int32Array.of(cells.length, texts.size, text.length),
      cells.map((cell) => cell < 0 ? texts.size - cell : cell),
      Int32Array.from(texts.keys(), ({ length }) => length),
    ].map(({ buffer }) => new Uint8Array(buffer)),
    Buffer.from(text, "latin1"),
    Buffer.from(`[${[...others.keys()]}]`),
  ]);
}

function valuesOf(text: string, lengths: Uint32Array): unknown[] {
  const values: unknown[] = [undefined];
  for (let at = 0, end = 0; at < lengths.length; at++) values.push(text.slice(end, end += lengths[at]));
  return values;
}

export function unpackSummaries(bytes: Buffer): RecordSummary[] {
  let read = 0;
  const numbers = (count: number): Uint32Array =>
    new Uint32Array(new Uint8Array(bytes.subarray(read, read += 4 * count)).buffer);
  const [cellCount, textCount, textLength] = numbers(3);
  const [cells, lengths] = [numbers(cellCount), numbers(textCount)];
  const values = valuesOf(bytes.toString("latin1", read, read += textLength), lengths)
    .concat(JSON.parse(bytes.toString("utf8", read)));
  const summaries: Row[] = [];
  for (let at = 0; at < cells.length; at += COLUMNS.length) summaries.push(rowAt(values, cells, at));
  return summaries as RecordSummary[];
}
