// Reads stores through admission, and moves the local one.
import type { DecodedRecord } from "../../core/codec/content.ts";
import { ciphertextOf, type Whole } from "../../core/codec/private.ts";
import { Failure } from "../../core/failure.ts";
import { Graph } from "../../core/lineage/graph.ts";
import type { Words } from "../../core/memory.ts";
import type { FileKey } from "../../core/people/letters.ts";
import { tooLarge } from "../../core/record/diagnostic.ts";
import { recordPath, type StoredRecord } from "../../core/record/format.ts";
import { isReadable, type RecordSummary } from "../../core/record/summary.ts";
import type { Repository } from "../../host/git/repository.ts";
import { pause } from "../../host/lock.ts";
import { packIfDue, type StoreEdit, withEditCommit } from "../../host/store/commits.ts";
import { advanceRef, STORE_REF, tipOf } from "../../host/store/refs.ts";
import { replacedSaves } from "../../host/store/saves.ts";
import { readStoreFile, readStoreFiles, treeOf } from "../../host/store/trees.ts";
import { type Contents, noContents } from "./contents.ts";
import type { FileKeys } from "./file-keys.ts";
import { MOST_UNINDEXED, StoreJudge, type StoreOptions } from "./judge.ts";
import type { Opener } from "./opener.ts";

const CONTENTION_MS = 60_000;

export class Store {
  readonly repository: Repository;
  readonly #options: StoreOptions;
  readonly #judge: StoreJudge;
  readonly #opener: Opener;
  /** By tree. Stores that are in step have different commits of one tree, which is judged once. */
  readonly #judged = new Map<string, Promise<Contents>>();
  /** By the records of a tree, and then by the saves beside it. A command asks for the same ones many times. */
  readonly #withSaves = new WeakMap<Contents["records"], Map<string, Contents>>();
  readonly #graphs = new WeakMap<Contents["records"], Graph<RecordSummary>>();

  constructor(repository: Repository, options: StoreOptions) {
    this.repository = repository;
    this.#options = options;
    this.#judge = new StoreJudge(repository, options);
    this.#opener = this.#judge.opener;
  }

  async read(tip: string | undefined): Promise<Contents> {
    if (tip === undefined) return noContents();
    const tree = await treeOf(this.repository.git, tip);
    if (!this.#judged.has(tree)) this.#judged.set(tree, this.#judge.tree(tree));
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

  /** `stored` with the saves in `commits` that are admitted. */
  async withSaves(stored: Contents, commits: ReadonlyMap<string, string>): Promise<Contents> {
    const replaced = (): Map<string, string> => replacedSaves(this.repository);
    const beside = new Map([...commits].filter(([id]) => !stored.records.has(id) && !this.#options.withdrawn.has(id)));
    if (beside.size === 0) return { ...stored, replaced };
    const known = this.#withSaves.get(stored.records) ?? new Map<string, Contents>();
    const name = [...beside].join();
    const contents = known.get(name) ?? await this.#judge.withSaves(stored, beside);
    // One that is not admitted may only lack its objects, which a fetch can bring.
    if (contents.saves.size === beside.size) this.#withSaves.set(stored.records, known.set(name, contents));
    return { ...contents, tip: stored.tip, replaced };
  }

  /** The same graph for the same records, since it keeps what it has worked out. */
  graphOf({ records }: Pick<Contents, "records">): Graph<RecordSummary> {
    if (!this.#graphs.has(records)) this.#graphs.set(records, new Graph(records, this.#options.withdrawn));
    return this.#graphs.get(records)!;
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
   * The words of each of `records` that this device can read, in order. Reading and decrypting a year of records takes
   * seconds, so in a large store that is done once for each.
   */
  async readWords(local: Contents, records: RecordSummary[]): Promise<[RecordSummary, Words][]> {
    const { keepsCache, terminal } = this.#options;
    const cache = this.#judge.openWords();
    // Opening a record also fills in its summary.
    const unread = records.filter((one) => isReadable(one) ? !cache.get(one.id) : this.#opener.isUntried(one));
    const read = new Map<string, Words>();
    await this.readEach(
      local,
      unread,
      ({ record: { handover: { body, milestone }, decisions, questions } }, { id }) => {
        read.set(id, { handover: { body, milestone }, decisions, questions });
        terminal.progress("Reading records", read.size, unread.length);
      },
    );
    if (read.size < unread.length) terminal.progress("Reading records", unread.length, unread.length);
    // A save is soon replaced, and its words must not outlast it here.
    cache.add([...read].filter(([id]) => !local.saves.has(id)), keepsCache && local.records.size > MOST_UNINDEXED);
    return records.flatMap((record) => {
      const words = isReadable(record) && (read.get(record.id) ?? cache.get(record.id));
      return words ? [[record, words]] : [];
    });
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
