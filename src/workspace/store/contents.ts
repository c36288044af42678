// What a store holds, once admission has judged each of its files.
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { TreeFile } from "../../host/admission/blobs.ts";

/** Files by path. They cannot be listed, since a large store's are never taken apart. */
export interface Files {
  get(path: string): TreeFile | undefined;
  has(path: string): boolean;
}

export const filesFoundBy = (get: Files["get"]): Files => ({ get, has: (path) => get(path) !== undefined });

/** What one commit's tree holds, and after `withSaves` the autosaves too. */
export interface Contents {
  tip?: string;
  /** The admitted records, by id. */
  records: ReadonlyMap<string, RecordSummary>;
  /** Those that hold a letter. They are not among `records`. */
  letters: RecordSummary[];
  /** Every file that is not withdrawn. */
  files: Files;
  /** Why each of the others was not admitted, by path. */
  refusals: Map<string, Diagnostic>;
  /** The paths of withdrawn files that are still there. Nothing reads them. */
  withdrawn: string[];
  /** Those of `records` that are not in the tree. */
  saves: ReadonlySet<string>;
  /** By id, the serial of each save that is gone. */
  replaced?(): Map<string, string>;
}

export const noContents = (): Contents => ({
  records: new Map(),
  letters: [],
  files: new Map(),
  refusals: new Map(),
  withdrawn: [],
  saves: new Set(),
});
