// Reads stores through admission, and moves the local one.
import { Failure } from "../../core/failure.ts";
import type { Withdrawn } from "../../core/lineage/graph.ts";
import { readCover } from "../../core/private/cover.ts";
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import { asWritten } from "../../core/record/escapes.ts";
import { recordPath, type StoredRecord } from "../../core/record/format.ts";
import { type RecordSummary, summarise } from "../../core/record/summary.ts";
import { listFiles, strayFinder } from "../admission/listing.ts";
import type { TreeFile } from "../admission/tree-file.ts";
import type { Repository } from "../git/repository.ts";
import { pause } from "../lock.ts";
import { Remembered } from "../remembered.ts";
import type { Terminal } from "../terminal.ts";
import { VerdictCache } from "./cache.ts";
import { treeOf } from "./commits.ts";
import { packIfDue } from "./packing.ts";
import { moveRef, STORE_REF, tipOf } from "./refs.ts";
import { commitEdit, type StoreEdit } from "./tree.ts";

/** What one commit's tree holds. */
export interface Contents {
  tip?: string;
  /** The admitted records, by id. */
  records: Map<string, RecordSummary>;
  /** Every file that is not withdrawn, by path. */
  files: Map<string, TreeFile>;
  /** Why each of the others was not admitted, by path. */
  refusals: Map<string, Diagnostic>;
  /** The paths of withdrawn files that are still there. Nothing reads them. */
  withdrawn: string[];
}

const noContents = (): Contents => ({
  records: new Map(),
  files: new Map(),
  refusals: new Map(),
  withdrawn: [],
});

export interface StoreOptions {
  identity: string;
  withdrawn: Withdrawn;
  /** False for a command that must write nothing. */
  keepsCache: boolean;
  terminal: Terminal;
  /** This device's secret key, which opens the private records that are for it. */
  seed?: Uint8Array;
}

/** A record whole. `isLocked` marks a private one that is not for this device, which then holds only its cover. */
export type Whole = { stored: StoredRecord; isLocked?: true; audience?: string } | { refusal: Diagnostic };

type Decrypt = (file: Uint8Array | string) => Promise<Uint8Array | undefined>;

const CONTENTS = new Remembered<Contents>();

const CONTENTION_MS = 60_000;

export class Store {
  readonly repository: Repository;
  readonly #options: StoreOptions;
  /** The summaries of private records that were decrypted. They are kept for this run only. */
  readonly #opened = new Map<string, RecordSummary>();
  #decrypt?: Promise<Decrypt>;
  #cache?: VerdictCache;

  constructor(repository: Repository, options: StoreOptions) {
    this.repository = repository;
    this.#options = options;
  }

  /** Stores that are in step have other commits but one tree, which is read once. */
  async read(tip: string | undefined): Promise<Contents> {
    if (tip === undefined) return noContents();
    const tree = await treeOf(this.repository, tip);
    return { ...await CONTENTS.get(this, tree, () => this.#judge(tree)), tip };
  }

  async at(ref: string): Promise<Contents> {
    return this.read(await tipOf(this.repository, ref));
  }

  async #judge(tree: string): Promise<Contents> {
    const { git, ownDirectory } = this.repository;
    const { identity, withdrawn, keepsCache, terminal } = this.#options;
    const listing = listFiles(git, tree);
    const cache = this.#cache ??= new VerdictCache(ownDirectory, identity);
    const files = await listing;
    const strays = files.map(strayFinder(files));
    const gone = new Set([...withdrawn.keys()].map(recordPath));
    const verdicts = files.map((file, at) => strays[at] ? { refusal: strays[at] } : cache.get(file));
    const unjudged = files.filter(({ path }, at) => !verdicts[at] && !gone.has(path));
    if (unjudged.length > 0) {
      const { admitFiles } = await import("../admission/bulk.ts");
      const progress = (done: number, total: number): void => terminal.progress("Admitting records", done, total);
      const judged = await admitFiles(git, unjudged, { repository: identity, detail: "summary", progress });
      cache.add(unjudged, judged.verdicts, keepsCache);
    }
    const contents = noContents();
    files.forEach((file, at) => {
      if (gone.has(file.path)) return contents.withdrawn.push(file.path);
      const verdict = verdicts[at] ?? cache.get(file)!;
      contents.files.set(file.path, file);
      if ("admitted" in verdict) {
        contents.records.set(verdict.admitted.id, this.#opened.get(verdict.admitted.id) ?? verdict.admitted);
      } else contents.refusals.set(file.path, verdict.refusal);
    });
    return contents;
  }

  /** A record whole, admitted again from its bytes: what a command acts on never comes from the cache. */
  async admitAgain({ files }: Contents, id: string): Promise<Whole> {
    const { oid, path } = files.get(recordPath(id))!;
    const [bytes, { admit }] = await Promise.all([
      this.repository.git.bytes(["cat-file", "blob", oid]),
      import("../../core/record/admission.ts"),
    ]);
    const admission = await admit({ path, bytes }, { repository: this.#options.identity });
    return "stored" in admission ? this.open(admission.stored) : admission;
  }

  /** An admitted record as its author wrote it, decrypted if it is private and for this device. */
  async open(stored: StoredRecord): Promise<Whole> {
    const cover = readCover(stored.record.handover.body);
    if (!cover) return { stored: asWritten(stored) };
    const { withContents, withoutCiphertext } = await import("../../core/private/contents.ts");
    const plain = await this.decrypt(cover.armoured);
    if (!plain) return { stored: asWritten(withoutCiphertext(stored, cover.readers)), isLocked: true };
    const opened = await withContents(stored, plain);
    const whole = "stored" in opened ? { ...opened, stored: asWritten(opened.stored) } : opened;
    const outer = summarise(asWritten(stored));
    const { task, issue, objective } = "stored" in whole ? summarise(whole.stored) : outer;
    this.#opened.set(stored.id, { ...outer, task, issue, objective, access: "stored" in whole ? "open" : "refused" });
    return whole;
  }

  /** Undefined when it is not for this device. */
  async decrypt(file: Uint8Array | string): Promise<Uint8Array | undefined> {
    const { seed } = this.#options;
    if (!seed) return undefined;
    this.#decrypt ??= import("../../core/private/age.ts").then(({ decrypterFor }) => decrypterFor(seed));
    return (await this.#decrypt)(file);
  }

  /** Gives each record whole to `take`, in order. A private one that is refused, or not for this device, is left out. */
  async readEach(
    { files }: Contents,
    records: RecordSummary[],
    take: (stored: StoredRecord, summary: RecordSummary) => void,
  ): Promise<void> {
    const { readRuns } = await import("../admission/blobs.ts");
    const decoder = new TextDecoder();
    let at = 0;
    for await (const run of readRuns(this.repository.git, records.map(({ id }) => files.get(recordPath(id))!))) {
      const parsed = run.map((bytes): StoredRecord => JSON.parse(decoder.decode(bytes)));
      const wholes = await Promise.all(
        parsed.map((stored, next) =>
          records[at + next].readers ? this.open(stored) : { stored: asWritten(stored) } as Whole
        ),
      );
      for (const whole of wholes) {
        if ("stored" in whole && !whole.isLocked) take(whole.stored, records[at]);
        at++;
      }
    }
  }

  /** Decrypts those of `records` that are private, and puts what they say into their summaries in `contents`. */
  async unlock(contents: Contents, records: RecordSummary[]): Promise<void> {
    const closed = records.filter(({ id, readers }) => readers && !this.#opened.has(id));
    if (closed.length > 0 && this.#options.seed) await this.readEach(contents, closed, () => {});
    for (const [id, summary] of this.#opened) if (contents.records.has(id)) contents.records.set(id, summary);
  }

  /** Edits the local store by compare-and-swap, asking `editFor` again whenever another process got in first. */
  async advance(from: Contents, editFor: (local: Contents) => StoreEdit): Promise<Contents> {
    const deadline = Date.now() + CONTENTION_MS;
    for (let local = from; Date.now() < deadline; local = await this.at(STORE_REF)) {
      const edit = editFor(local);
      if (edit.put.length + edit.remove.length === 0) return local;
      const commit = await commitEdit(this.repository, local.tip, edit);
      // Read first: a tree past the limits must not become the store.
      const next = await this.read(commit);
      if (await moveRef(this.repository, STORE_REF, local.tip, commit)) {
        await packIfDue(this.repository, commit, local.tip);
        return next;
      }
      await pause(Math.random() * 50);
    }
    throw new Failure("internal", "busy", `Other processes keep moving ${STORE_REF}. Run the command again.`);
  }
}
