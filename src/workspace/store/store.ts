// Reads stores through admission, and moves the local one.
import { join } from "node:path";
import type { DecodedRecord } from "../../core/codec/content.ts";
import { ciphertextOf, type Whole } from "../../core/codec/private.ts";
import { Failure } from "../../core/failure.ts";
import type { Withdrawn } from "../../core/lineage/graph.ts";
import { nameLinesBySeries } from "../../core/lineage/series.ts";
import type { FileKey } from "../../core/people/letters.ts";
import { type Diagnostic, tooLarge } from "../../core/record/diagnostic.ts";
import { recordPath, type StoredRecord } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { TreeFile } from "../../host/admission/blobs.ts";
import type { Verdict } from "../../host/admission/bulk.ts";
import { strayFinder } from "../../host/admission/listing.ts";
import type { DeviceKey } from "../../host/device.ts";
import type { Repository } from "../../host/git/repository.ts";
import type { Terminal } from "../../host/invocation.ts";
import { pause } from "../../host/lock.ts";
import { CACHED_SAVES, RecordCache } from "../../host/store/cache.ts";
import { packIfDue, type StoreEdit, withEditCommit } from "../../host/store/commits.ts";
import { advanceRef, STORE_REF, tipOf } from "../../host/store/refs.ts";
import { replacedSaves, saveFiles } from "../../host/store/saves.ts";
import { judgeFiles, readStoreFile, readStoreFiles, storeFiles, treeOf } from "../../host/store/trees.ts";
import type { FileKeys } from "./file-keys.ts";
import { Opener } from "./opener.ts";

/** What one commit's tree holds, and after `withSaves` the autosaves too. */
export interface Contents {
  tip?: string;
  /** The admitted records, by id. */
  records: Map<string, RecordSummary>;
  /** Those that hold a letter. They are not among `records`. */
  letters: RecordSummary[];
  /** Every file that is not withdrawn, by path. */
  files: Map<string, TreeFile>;
  /** Why each of the others was not admitted, by path. */
  refusals: Map<string, Diagnostic>;
  /** The paths of withdrawn files that are still there. Nothing reads them. */
  withdrawn: string[];
  /** Those of `records` that are not in the tree. */
  saves: ReadonlySet<string>;
  /** By id, the serial of each save that is gone. */
  replaced?(): Map<string, string>;
}

const noContents = (): Contents => ({
  records: new Map(),
  letters: [],
  files: new Map(),
  refusals: new Map(),
  withdrawn: [],
  saves: new Set(),
});

export interface StoreOptions {
  identity: string;
  withdrawn: Withdrawn;
  /** False for a command that must write nothing. */
  keepsCache: boolean;
  terminal: Terminal;
  /** This device's key, which opens the private records that are for it. */
  key?: DeviceKey;
}

const CONTENTION_MS = 60_000;

const keyOf = ({ oid, path }: TreeFile): string => oid + path;

export class Store {
  readonly repository: Repository;
  readonly #options: StoreOptions;
  readonly #opener: Opener;
  /** By tree. Stores that are in step have different commits of one tree, which is judged once. */
  readonly #judged = new Map<string, Promise<Contents>>();
  #cache?: RecordCache<Verdict<"summary">>;
  #cacheOfSaves?: RecordCache<Verdict<"summary">>;

  constructor(repository: Repository, options: StoreOptions) {
    this.repository = repository;
    this.#options = options;
    this.#opener = new Opener(repository, options.key, options.keepsCache);
  }

  async read(tip: string | undefined): Promise<Contents> {
    if (tip === undefined) return noContents();
    const tree = await treeOf(this.repository.git, tip);
    if (!this.#judged.has(tree)) this.#judged.set(tree, this.#judge(tree));
    try {
      return { ...await this.#judged.get(tree)!, tip };
    } catch (error) {
      // A fetch or a repair may yet bring what was missing.
      this.#judged.delete(tree);
      throw error;
    }
  }

  async at(ref: string): Promise<Contents> {
    return this.read(await tipOf(this.repository, ref));
  }

  async #judge(tree: string): Promise<Contents> {
    const { git, cacheDirectory } = this.repository;
    const { identity, withdrawn, keepsCache, terminal } = this.#options;
    const listing = storeFiles(git, tree);
    const cache = this.#cache ??= new RecordCache(join(cacheDirectory, "verdicts"), identity);
    const files = await listing;
    const strays = files.map(strayFinder(files));
    const gone = new Set([...withdrawn.keys()].map(recordPath));
    const verdicts = files.map((file, at) => strays[at] ? { refusal: strays[at] } : cache.get(keyOf(file)));
    const unjudged = files.filter(({ path }, at) => !verdicts[at] && !gone.has(path));
    if (unjudged.length > 0) {
      const progress = (done: number, total: number): void => terminal.progress("Admitting records", done, total);
      const judged = await judgeFiles(git, unjudged, identity, progress);
      cache.add(unjudged.map((file, at) => [keyOf(file), judged[at]]), keepsCache);
    }
    const contents = noContents();
    files.forEach((file, at) => {
      if (gone.has(file.path)) return contents.withdrawn.push(file.path);
      const verdict = verdicts[at] ?? cache.get(keyOf(file))!;
      contents.files.set(file.path, file);
      if ("refusal" in verdict) contents.refusals.set(file.path, verdict.refusal);
      else if (verdict.admitted.scope === "letter") contents.letters.push(verdict.admitted);
      else contents.records.set(verdict.admitted.id, this.#opener.summaryOf(verdict.admitted));
    });
    nameLinesBySeries(contents.records);
    return contents;
  }

  /** `stored` with the saves in `commits` that are admitted. Any other is left for `verify` to report. */
  async withSaves(stored: Contents, commits: ReadonlyMap<string, string>): Promise<Contents> {
    const { git, cacheDirectory } = this.repository;
    const { identity, withdrawn, keepsCache } = this.#options;
    const replaced = (): Map<string, string> => replacedSaves(this.repository);
    const beside = new Map([...commits].filter(([id]) => !stored.records.has(id) && !withdrawn.has(id)));
    if (beside.size === 0) return { ...stored, replaced };
    const cache = this.#cacheOfSaves ??= new RecordCache(
      join(cacheDirectory, "verdicts-saves"),
      identity,
      CACHED_SAVES,
    );
    const found = await saveFiles(this.repository, beside);
    const unjudged = found.filter((file) => !cache.get(keyOf(file)));
    const judged = unjudged.length > 0 ? await judgeFiles(git, unjudged, identity, () => {}) : [];
    cache.add(unjudged.map((file, at) => [keyOf(file), judged[at]]), keepsCache);
    const [records, files, saves] = [new Map(stored.records), new Map(stored.files), new Set<string>()];
    for (const file of found) {
      const verdict = cache.get(keyOf(file))!;
      if (!("admitted" in verdict) || !verdict.admitted.isSave) continue;
      records.set(verdict.admitted.id, this.#opener.summaryOf(verdict.admitted));
      files.set(file.path, file);
      saves.add(verdict.admitted.id);
    }
    nameLinesBySeries(records);
    return { ...stored, records, files, saves, replaced };
  }

  /** A full record, admitted again from its bytes: what a command acts on never comes from the cache. */
  async admitAgain({ files }: Contents, id: string): Promise<Whole> {
    const file = files.get(recordPath(id))!;
    const [bytes, { admit }] = await Promise.all([
      readStoreFile(this.repository.git, file),
      import("../../core/record/admission.ts"),
    ]);
    if (!bytes) return { refusal: tooLarge(file.path) };
    const admission = await admit({ path: file.path, bytes }, { repository: this.#options.identity });
    if ("refusal" in admission) return admission;
    const whole = await this.#opener.open(admission.stored);
    this.#opener.save();
    return whole;
  }

  /** Undefined when it is not for this device. */
  decrypt(file: Uint8Array | string): Promise<Uint8Array | undefined> {
    return this.#opener.decrypt(file);
  }

  /** The armoured age file of an admitted record that is private. */
  async ciphertextOf({ files }: Contents, id: string): Promise<string> {
    const bytes = await readStoreFile(this.repository.git, files.get(recordPath(id))!);
    return ciphertextOf(JSON.parse(new TextDecoder().decode(bytes)));
  }

  /** Absent until this device has a key. */
  get fileKeys(): FileKeys | undefined {
    return this.#opener.fileKeys;
  }

  /** Adds to `fileKeys` the keys of a record's encrypted files, as far as this device can open them. */
  async findKeys(record: string, of: FileKey["of"], files: (Uint8Array | string)[]): Promise<void> {
    const keyring = await this.#opener.keyring()!;
    const found = await Promise.all(files.map(keyring.keyOf));
    this.fileKeys!.add(found.flatMap((one) => one ? [{ record, of, ...one }] : []));
  }

  /** Gives each full record to `take`, in order. A private one that is refused, or not for this device, is left out. */
  async readEach(
    { files }: Contents,
    records: RecordSummary[],
    take: (stored: DecodedRecord, summary: RecordSummary) => void,
  ): Promise<void> {
    const decoder = new TextDecoder();
    let at = 0;
    for await (const run of readStoreFiles(this.repository.git, records.map(({ id }) => files.get(recordPath(id))!))) {
      const parsed = run.map((bytes): StoredRecord => JSON.parse(decoder.decode(bytes)));
      for (const whole of await Promise.all(parsed.map((stored) => this.#opener.open(stored)))) {
        if ("stored" in whole && !whole.isLocked) take(whole.stored, records[at]);
        at++;
      }
    }
    this.#opener.save();
  }

  /**
   * Decrypts those of `records` that are private, to fill in their summaries. Gives how many it had not tried before.
   */
  async unlock(contents: Contents, records: RecordSummary[]): Promise<number> {
    const untried = [...new Set(records)].filter((record) => this.#opener.isUntried(record));
    if (untried.length > 0) await this.readEach(contents, untried, () => {});
    return untried.length;
  }

  /** Edits the local store by compare-and-swap, asking `editFor` again whenever another process got in first. */
  async advance(from: Contents, editFor: (local: Contents) => StoreEdit): Promise<Contents> {
    const deadline = Date.now() + CONTENTION_MS;
    for (
      let local = from.saves.size > 0 ? await this.read(from.tip) : from;
      Date.now() < deadline;
      local = await this.at(STORE_REF)
    ) {
      const edit = editFor(local);
      if (edit.put.length + edit.remove.length === 0) return local;
      const next = await withEditCommit(this.repository, local.tip, edit, async (commit) => {
        // It is read first, because a tree past the limits must not become the store.
        const contents = await this.read(commit.id);
        return await advanceRef(this.repository, STORE_REF, local.tip, commit) ? contents : undefined;
      });
      if (next) {
        await packIfDue(this.repository, next.tip!);
        return next;
      }
      await pause(Math.random() * 50);
    }
    throw new Failure("internal", "busy", `Other processes keep moving ${STORE_REF}. Run the command again.`);
  }
}
