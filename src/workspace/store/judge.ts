// Puts a store's files through admission, each only once. The verdicts are kept in the cache, and in a large store those
// of all but the newest records are in the index.
import { join } from "node:path";
import type { Withdrawn } from "../../core/lineage/graph.ts";
import { nameLinesBySeries } from "../../core/lineage/series.ts";
import type { Words } from "../../core/memory.ts";
import { recordPath } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { TreeFile } from "../../host/admission/blobs.ts";
import type { Verdict } from "../../host/admission/bulk.ts";
import { listFiles, strayFinder } from "../../host/admission/listing.ts";
import type { DeviceKey } from "../../host/device.ts";
import type { Repository } from "../../host/git/repository.ts";
import type { Terminal } from "../../host/invocation.ts";
import { CACHED_SAVES, RecordCache } from "../../host/store/cache.ts";
import { saveFiles } from "../../host/store/saves.ts";
import { SummaryIndex } from "../../host/store/summary-index.ts";
import { judgeFiles, ordinaryTree } from "../../host/store/trees.ts";
import { type Contents, filesFoundBy, noContents } from "./contents.ts";
import { Opener } from "./opener.ts";

export interface StoreOptions {
  identity: string;
  withdrawn: Withdrawn;
  /** False for a command that must write nothing. */
  keepsCache: boolean;
  terminal: Terminal;
  /** This device's key, which opens the private records that are for it. */
  key?: DeviceKey;
}

type Judged = Verdict<"summary">;

/** Once this many records are judged or opened beyond the index, reading them at each command costs more than adding them. */
export const MOST_UNINDEXED = 200;

const keyOf = ({ oid, path }: TreeFile): string => oid + path;

export class StoreJudge {
  readonly opener: Opener;
  readonly #repository: Repository;
  readonly #options: StoreOptions;
  /** What is decrypted holds for one device in one repository. */
  readonly #owner: string;
  #index?: SummaryIndex;
  #cache?: RecordCache<Judged>;
  #cacheOfSaves?: RecordCache<Judged>;

  constructor(repository: Repository, options: StoreOptions) {
    this.#repository = repository;
    this.#options = options;
    this.#owner = `${options.identity} ${options.key?.publicKey}`;
    this.opener = new Opener(repository, options.key, options.keepsCache, (id) => this.#openIndex().get(id));
  }

  #openIndex(): SummaryIndex {
    if (this.#index) return this.#index;
    this.#index = new SummaryIndex(this.#repository, this.#owner);
    this.opener.fillIn();
    return this.#index;
  }

  /** The verdict on each file, and those of them that `cache` lacks. None of the files may be a stray. */
  async #verdicts(files: TreeFile[], cache: RecordCache<Judged>): Promise<[Judged[], [string, Judged][]]> {
    const { identity, terminal } = this.#options;
    const unjudged = files.filter((file) => !cache.get(keyOf(file)));
    const progress = (done: number, total: number): void => terminal.progress("Admitting records", done, total);
    const judged = unjudged.length > 0 ? await judgeFiles(this.#repository.git, unjudged, identity, progress) : [];
    const fresh = new Map(unjudged.map((file, at) => [keyOf(file), judged[at]]));
    return [files.map((file) => fresh.get(keyOf(file)) ?? cache.get(keyOf(file))!), [...fresh]];
  }

  /** Gives the summary of each file that is admitted, and adds each other to `refusals`. */
  async #admit(files: TreeFile[], { refusals }: Contents): Promise<Map<TreeFile, RecordSummary>> {
    const { identity, withdrawn, keepsCache } = this.#options;
    const cache = this.#cache ??= new RecordCache(join(this.#repository.cacheDirectory, "verdicts"), identity);
    const [verdicts, fresh] = await this.#verdicts(files, cache);
    const admitted = new Map<TreeFile, RecordSummary>();
    verdicts.forEach((verdict, at) => {
      if ("refusal" in verdict) refusals.set(files[at].path, verdict.refusal);
      else admitted.set(files[at], this.opener.summaryOf(verdict.admitted));
    });
    const isIndexDue = keepsCache && admitted.size + this.opener.openedCount() > MOST_UNINDEXED;
    if (isIndexDue) {
      const index = this.#openIndex();
      index.rewrite([...admitted], withdrawn);
      cache.keepOnly((verdict) => "refusal" in verdict || !index.get(verdict.admitted.id));
      this.opener.forgetIndexed();
    }
    cache.add(isIndexDue ? fresh.filter(([, verdict]) => "refusal" in verdict) : fresh, keepsCache);
    return admitted;
  }

  /** What `search` has read of the records, by id. */
  openWords(): RecordCache<Words> {
    return new RecordCache(join(this.#repository.cacheDirectory, "words"), this.#owner);
  }

  /** A record may have been withdrawn for a secret in its words. */
  #forgetWithdrawn(): void {
    const [{ withdrawn }, words, index] = [this.#options, this.openWords(), this.#openIndex()];
    if ([...withdrawn.keys()].some((id) => words.get(id))) words.keepOnly((_, id) => !withdrawn.has(id));
    if ([...withdrawn.keys()].some((id) => index.get(id))) index.rewrite([], withdrawn);
  }

  async tree(id: string): Promise<Contents> {
    const { git } = this.#repository;
    const { withdrawn } = this.#options;
    const index = this.#openIndex();
    const tree = await ordinaryTree(git, id, index.files);
    const listed = tree ? [] : await listFiles(git, id);
    const strays = listed.map(strayFinder(listed));
    const contents = noContents();
    const gone = new Set([...withdrawn.keys()].map(recordPath));
    const summaries = tree
      ? index.summariesOf(tree)
      : listed.map((file, at) => strays[at] ? undefined : index.summaryOf(file));
    const places = new Map<TreeFile, number>();
    for (let at = 0; at < summaries.length; at++) {
      if (summaries[at] && !withdrawn.has(summaries[at]!.id)) continue;
      const file = tree?.fileAt(at) ?? listed[at];
      summaries[at] = undefined;
      if (gone.has(file.path)) contents.withdrawn.push(file.path);
      else if (strays[at]) contents.refusals.set(file.path, strays[at]!);
      else places.set(file, at);
    }
    for (const [file, summary] of await this.#admit([...places.keys()], contents)) {
      summaries[places.get(file)!] = summary;
    }
    if (contents.withdrawn.length > 0 && this.#options.keepsCache) this.#forgetWithdrawn();
    const files = tree ?? new Map(listed.map((file) => [file.path, file]));
    return {
      ...contents,
      ...sorted(summaries),
      files: filesFoundBy((path) => gone.has(path) ? undefined : files.get(path)),
    };
  }

  /** `stored` with the saves in `commits` that are admitted. Any other is left for `verify` to report. */
  async withSaves(stored: Contents, commits: ReadonlyMap<string, string>): Promise<Contents> {
    const { identity, keepsCache } = this.#options;
    const path = join(this.#repository.cacheDirectory, "verdicts-saves");
    const cache = this.#cacheOfSaves ??= new RecordCache(path, identity, CACHED_SAVES);
    const found = await saveFiles(this.#repository, commits);
    const [verdicts, fresh] = await this.#verdicts(found, cache);
    cache.add(fresh, keepsCache);
    const [records, files, saves] = [new Map(stored.records), new Map<string, TreeFile>(), new Set<string>()];
    verdicts.forEach((verdict, at) => {
      if (!("admitted" in verdict) || !verdict.admitted.isSave) return;
      records.set(verdict.admitted.id, this.opener.summaryOf(verdict.admitted));
      files.set(found[at].path, found[at]);
      saves.add(verdict.admitted.id);
    });
    nameLinesBySeries(records);
    return { ...stored, records, saves, files: filesFoundBy((path) => files.get(path) ?? stored.files.get(path)) };
  }
}

function sorted(summaries: (RecordSummary | undefined)[]): Pick<Contents, "records" | "letters"> {
  const [records, letters] = [new Map<string, RecordSummary>(), [] as RecordSummary[]];
  summaries.forEach((summary) => {
    if (summary?.scope === "letter") letters.push(summary);
    else if (summary) records.set(summary.id, summary);
  });
  nameLinesBySeries(records);
  return { records, letters };
}
