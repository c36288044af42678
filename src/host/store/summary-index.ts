// The summaries of a large store's admitted records, with all that this device has decrypted of them. It is a cache that
// is written whole now and then. Until the next time, newer records are in the caches of cache.ts.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { TreeFile } from "../admission/blobs.ts";
import { readChecked, writeChecked } from "../checked-file.ts";
import type { Repository } from "../git/repository.ts";
import { cacheContext } from "./cache.ts";
import { idIn, RecordTree } from "./record-tree.ts";
import { COLUMNS, packSummaries, unpackSummaries } from "./summary-table.ts";

export class SummaryIndex {
  readonly #path: string;
  readonly #context: string;
  readonly #oidBytes: number;
  /** The file that each summary was made from, at the same place. */
  #files: RecordTree;
  #summaries: RecordSummary[] = [];

  /** `owner` names the repository and the device for which it holds. */
  constructor({ cacheDirectory, objectFormat }: Repository, owner: string) {
    this.#path = join(cacheDirectory, "summaries");
    this.#context = cacheContext(`${owner} ${COLUMNS}`);
    this.#oidBytes = objectFormat === "sha256" ? 32 : 20;
    const bytes = readChecked(this.#path, this.#context);
    const filesEnd = bytes ? 4 + bytes.readUInt32LE() : 0;
    this.#files = new RecordTree(bytes?.toString("latin1", 4, filesEnd) ?? "", this.#oidBytes);
    if (bytes) this.#summaries = unpackSummaries(bytes.subarray(filesEnd));
  }

  get files(): RecordTree {
    return this.#files;
  }

  get(id: string): RecordSummary | undefined {
    return this.#summaries[this.#files.placeOf(id)];
  }

  /** The file's summary, if that was made from the same bytes. */
  summaryOf({ path, oid }: TreeFile): RecordSummary | undefined {
    return this.#files.get(path)?.oid === oid ? this.get(idIn(path)) : undefined;
  }

  /** The same for each file of a tree. */
  summariesOf(tree: RecordTree): (RecordSummary | undefined)[] {
    const [places, all] = [tree.placesIn(this.#files), this.#summaries];
    const found = new Array<RecordSummary | undefined>(places.length);
    for (let at = 0; at < places.length; at++) if (places[at] >= 0) found[at] = all[places[at]];
    return found;
  }

  /** Adds to it, drops the records that are `withdrawn`, and writes it. */
  rewrite(added: [TreeFile, RecordSummary][], withdrawn: { has(id: string): boolean }): void {
    const rows = new Map(
      this.#summaries.map((summary, at) => [summary.id, [this.#files.entryAt(at), summary] as const]),
    );
    for (const [file, summary] of added) rows.set(summary.id, [RecordTree.entryOf(file), summary]);
    const kept = [...rows.keys()].filter((id) => !withdrawn.has(id)).sort().map((id) => rows.get(id)!);
    this.#files = new RecordTree(kept.map(([entry]) => entry).join(""), this.#oidBytes);
    this.#summaries = kept.map(([, summary]) => summary);
    const files = Buffer.from(`size${this.#files.text}`, "latin1");
    files.writeUInt32LE(this.#files.text.length);
    writeChecked(this.#path, this.#context, Buffer.concat([files, packSummaries(this.#summaries)]));
  }
}
