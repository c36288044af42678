// Records as a forest: each continues at most one other. Only these links order records; no clock does.
import { type Diagnostic, diagnostic } from "../record/diagnostic.ts";
import { recordPath } from "../record/format.ts";
import type { RecordLinks } from "../record/summary.ts";
import { bySeries, seriesOf } from "./series.ts";

export const RELATIONS = ["equal", "newer", "older", "diverged", "independent"] as const;
type Relation = typeof RELATIONS[number];

/** By withdrawn record, the record that it continued. */
export type Withdrawn = ReadonlyMap<string, string | undefined>;

/** The records of one line, in the order of the store. */
export interface Tree<R> {
  records: R[];
  signers: Set<string>;
  /** Those that no other continues. */
  tips: R[];
}

/** What most questions need to know of all the records, so that a command goes through a large store only once. */
interface Outline<R> {
  /** By line. */
  trees: Map<string, Tree<R>>;
  /** The records that pass others over. */
  deciding: R[];
  /** Those that name a parent which is not held on their line. */
  orphans: R[];
}

export class Graph<R extends RecordLinks> {
  readonly records: ReadonlyMap<string, R>;
  readonly withdrawn: Withdrawn;
  #series?: Map<string, R[]>;
  #outline?: Outline<R>;
  readonly #found = new Map<string, R[]>();

  constructor(records: ReadonlyMap<string, R>, withdrawn: Withdrawn = new Map()) {
    this.records = records;
    this.withdrawn = withdrawn;
  }

  get outline(): Outline<R> {
    if (this.#outline) return this.#outline;
    const outline: Outline<R> = { trees: new Map(), deciding: [], orphans: [] };
    const continued = new Set<R | undefined>();
    this.records.forEach((record) => {
      let tree = outline.trees.get(record.line);
      if (!tree) outline.trees.set(record.line, tree = { records: [], signers: new Set(), tips: [] });
      tree.records.push(record);
      tree.signers.add(record.key);
      const parent = this.parentOf(record);
      continued.add(parent);
      if (record.passedOver) outline.deciding.push(record);
      if (record.parent && (!parent || record.serial) && this.fault(record)) outline.orphans.push(record);
    });
    outline.trees.forEach((tree) => tree.tips = tree.records.filter((record) => !continued.has(record)));
    return this.#outline = outline;
  }

  /** Calls `find` only the first time. It may go by the public part of the records, and by nothing but `name` besides. */
  once(name: string, find: () => R[]): readonly R[] {
    if (!this.#found.has(name)) this.#found.set(name, find());
    return this.#found.get(name)!;
  }

  /** The id itself, or for a withdrawn record the nearest one before it. Undefined when it began its line. */
  surviving(id: string | undefined): string | undefined {
    // The list is edited by people, so it may loop.
    for (let steps = 0; id !== undefined && this.withdrawn.has(id); steps++) {
      id = steps < this.withdrawn.size ? this.withdrawn.get(id) : undefined;
    }
    return id;
  }

  /** The record that `surviving` names, when it is held. */
  survivor(id: string | undefined): R | undefined {
    return this.records.get((this.withdrawn.size > 0 ? this.surviving(id) : id) ?? "");
  }

  /** The records that are held of the series which `serial` is part of, in order. */
  series(key: string, serial: string): R[] {
    return (this.#series ??= bySeries(this.records.values())).get(key + seriesOf(serial)) ?? [];
  }

  /** The record continued, when it is held and on the same line. An earlier save of its series comes in between. */
  parentOf(record: R): R | undefined {
    const parent = record.serial && this.#earlierSave(record.key, record.serial) || this.survivor(record.parent);
    return parent?.line === record.line ? parent : undefined;
  }

  #earlierSave(key: string, serial: string): R | undefined {
    return this.series(key, serial).findLast((one) => one.serial! < serial);
  }

  /** Adds `from` and all that it continues to `seen`. It stops at what is there, so many calls stay linear. */
  collect(from: R | undefined, seen = new Set<string>()): Set<string> {
    for (let record = from; record && !seen.has(record.id); record = this.parentOf(record)) seen.add(record.id);
    return seen;
  }

  /** The ids of all that any of `records` continues. */
  before(records: R[]): Set<string> {
    const seen = new Set<string>();
    for (const record of records) this.collect(this.parentOf(record), seen);
    return seen;
  }

  /** `from` and all that it continues, the newest first. */
  wayBack(from: R | undefined): R[] {
    return [...this.collect(from)].map((id) => this.records.get(id)!);
  }

  /** Every record after all that it continues, and otherwise as `compare` has them. */
  inOrder(compare: (a: R, b: R) => number): R[] {
    const placed = new Set<R>();
    return [...this.records.values()].sort(compare).flatMap((last) => {
      const way: R[] = [];
      for (let record: R | undefined = last; record && !placed.has(record); record = this.parentOf(record)) {
        placed.add(record);
        way.push(record);
      }
      return way.reverse();
    });
  }

  /** Whether `record` is `ancestor` or comes after it. */
  reaches(record: R | undefined, ancestor: string): boolean {
    return this.collect(record).has(ancestor);
  }

  /** Splits the heads of a line, but for `id` itself, into those that continue it and the rest. Linear in the line. */
  sortAround(id: string, heads: R[]): { later: R[]; rivals: R[] } {
    const sorted = { later: [] as R[], rivals: [] as R[] };
    const continues = new Map([[id, true]]);
    for (const head of heads.filter((head) => head.id !== id)) {
      const way: string[] = [];
      let at: R | undefined = head;
      for (; at && !continues.has(at.id); at = this.parentOf(at)) {
        way.push(at.id);
        continues.set(at.id, false);
      }
      const isLater = at !== undefined && continues.get(at.id)!;
      for (const step of way) continues.set(step, isLater);
      sorted[isLater ? "later" : "rivals"].push(head);
    }
    return sorted;
  }

  /** What `record` is to the place where a checkout stands. */
  relation(record: R, position: { line: string; record: string }): Relation {
    if (record.line !== position.line) return "independent";
    const at = this.surviving(position.record);
    if (record.id === position.record) return "equal";
    if (this.reaches(this.records.get(at ?? ""), record.id)) return "older";
    return at === undefined || record.parent === at || this.reaches(record, at) ? "newer" : "diverged";
  }

  /** Why the link to a record's parent does not hold, if it does not. */
  fault(record: R): Diagnostic | undefined {
    const id = this.surviving(record.parent);
    const parent = this.records.get(id ?? "");
    if (id === undefined || parent?.line === record.line) return undefined;
    const path = recordPath(record.id);
    return parent
      ? diagnostic("error", "broken_lineage", `Its line is not that of its parent ${id}.`, path)
      : diagnostic("warning", "dangling_parent", `It continues ${id}, which this store does not hold.`, path);
  }
}
