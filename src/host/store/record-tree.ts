// The `records` folder of an ordinary store, read in place. Its entries have one length and are in order, so that a
// command need not take ten thousand of them apart to find one.
import { Buffer } from "node:buffer";
import { isRecordPath, recordPath } from "../../core/record/format.ts";
import type { TreeFile } from "../admission/blobs.ts";

const MODE = "100644";

/** An entry is `100644 <id>.json\0`, and then the blob's id in bytes. */
const [ID_BEGINS, ID_ENDS, OID_BEGINS] = [7, 39, 45];
const ENTRY = /^100644 [0-9a-f]{32}\.json\0/;

/** Two trees mostly differ in a few entries, so this many are compared at once. */
const LONGEST_RUN = 256;

export const idIn = (path: string): string => path.slice(path.indexOf("/") + 1, -".json".length);

export class RecordTree {
  /** In latin1, a character for each byte. */
  readonly text: string;
  readonly size: number;
  readonly #width: number;

  /**
   * Undefined unless each entry is a record's file, and comes after the one before. Those that `sound` has too, in the
   * same order, need no check.
   */
  static of(text: string, oidBytes: number, sound?: RecordTree): RecordTree | undefined {
    const tree = new RecordTree(text, oidBytes);
    if (!Number.isInteger(tree.size)) return undefined;
    const places = tree.placesIn(sound ?? new RecordTree("", oidBytes));
    for (let at = -1; (at = places.indexOf(-1, at + 1)) >= 0;) {
      const id = tree.idAt(at);
      const isInOrder = (at === 0 || tree.idAt(at - 1) < id) && (at === tree.size - 1 || id < tree.idAt(at + 1));
      if (!isInOrder || !ENTRY.test(tree.entryAt(at))) return undefined;
    }
    return tree;
  }

  static entryOf({ path, oid }: TreeFile): string {
    return `${MODE} ${path.slice(path.indexOf("/") + 1)}\0${Buffer.from(oid, "hex").toString("latin1")}`;
  }

  /** For entries that are known to be sound. */
  constructor(text: string, oidBytes: number) {
    this.text = text;
    this.#width = OID_BEGINS + oidBytes;
    this.size = text.length / this.#width;
  }

  entryAt(place: number): string {
    return this.text.slice(place * this.#width, (place + 1) * this.#width);
  }

  idAt(place: number): string {
    return this.text.slice(place * this.#width + ID_BEGINS, place * this.#width + ID_ENDS);
  }

  fileAt(place: number): TreeFile {
    const oid = Buffer.from(this.entryAt(place).slice(OID_BEGINS), "latin1").toString("hex");
    return { mode: MODE, oid, path: recordPath(this.idAt(place)) };
  }

  /** Every file, in order. */
  files(): TreeFile[] {
    const hex = Buffer.from(this.text, "latin1").toString("hex");
    const files: TreeFile[] = [];
    for (let at = 0; at < this.size; at++) {
      const oid = hex.slice(2 * (at * this.#width + OID_BEGINS), 2 * (at + 1) * this.#width);
      files.push({ mode: MODE, oid, path: recordPath(this.idAt(at)) });
    }
    return files;
  }

  /** -1 when the record is not here. */
  placeOf(id: string): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = low + high >> 1;
      if (this.idAt(middle) < id) low = middle + 1;
      else high = middle;
    }
    return low < this.size && this.idAt(low) === id ? low : -1;
  }

  get(path: string): TreeFile | undefined {
    const place = isRecordPath(path) ? this.placeOf(idIn(path)) : -1;
    return place < 0 ? undefined : this.fileAt(place);
  }

  /** For each entry, the place of the very same one in `other`, or -1. */
  placesIn(other: RecordTree): Int32Array {
    const places = new Int32Array(this.size).fill(-1);
    for (let here = 0, there = 0, run = LONGEST_RUN; here < this.size && there < other.size;) {
      const width = Math.min(run, this.size - here) * this.#width;
      const [start, otherStart] = [here * this.#width, there * this.#width];
      if (this.text.slice(start, start + width) === other.text.slice(otherStart, otherStart + width)) {
        for (const end = here + width / this.#width; here < end;) places[here++] = there++;
        run = Math.min(2 * run, LONGEST_RUN);
      } else if (run > 1) run >>= 1;
      else if (this.entryAt(here) < other.entryAt(there)) here++;
      else there++;
    }
    return places;
  }
}
