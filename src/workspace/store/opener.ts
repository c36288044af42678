// Decrypts private records with this device's key, and keeps what lists need of each, so that they decrypt it only
// once.
import { join } from "node:path";
import { openRecord, type Whole } from "../../core/codec/private.ts";
import type { Keyring } from "../../core/privacy/age.ts";
import type { StoredRecord } from "../../core/record/format.ts";
import { type OpenedFacts, type RecordSummary, summarise } from "../../core/record/summary.ts";
import type { DeviceKey } from "../../host/device.ts";
import type { Repository } from "../../host/git/repository.ts";
import { CACHED_SAVES, RecordCache } from "../../host/store/cache.ts";
import { FileKeys } from "./file-keys.ts";

function factsOf(whole: Whole): OpenedFacts {
  if ("refusal" in whole) return { access: "refused" };
  if (whole.isLocked) return {};
  const { branch, head, fingerprint, name, task, issue, objective, next, stayed, readBy, to } = summarise(whole.stored);
  return { branch, head, fingerprint, name, task, issue, objective, next, stayed, readBy, to, access: "open" };
}

type Indexed = (id: string) => RecordSummary | undefined;

export class Opener {
  readonly #path: string;
  readonly #key?: DeviceKey;
  readonly #keepsCache: boolean;
  readonly #indexed: Indexed;
  /** Each private record has one summary, which is filled in when the record is opened. */
  readonly #summaries = new Map<string, RecordSummary>();
  readonly #unsaved = new Map<string, OpenedFacts>();
  #cache?: RecordCache<OpenedFacts>;
  #cacheOfSaves?: RecordCache<OpenedFacts>;
  #keyring?: Promise<Keyring>;
  readonly fileKeys?: FileKeys;

  /** `indexed` gives a record's summary if the store's index has it. */
  constructor(repository: Repository, key: DeviceKey | undefined, keepsCache: boolean, indexed: Indexed) {
    this.#path = join(repository.cacheDirectory, "opened");
    this.fileKeys = key && new FileKeys(repository, key);
    this.#key = key;
    this.#keepsCache = keepsCache;
    this.#indexed = indexed;
  }

  #summary(id: string): RecordSummary | undefined {
    return this.#summaries.get(id) ?? this.#indexed(id);
  }

  /** With no key there is none. */
  #cacheOf(isSave?: true): RecordCache<OpenedFacts> | undefined {
    if (!this.#key) return undefined;
    return isSave
      ? this.#cacheOfSaves ??= new RecordCache(`${this.#path}-saves`, this.#key.publicKey, CACHED_SAVES)
      : this.#cache ??= new RecordCache(this.#path, this.#key.publicKey);
  }

  #known(id: string, isSave = this.#summary(id)?.isSave): OpenedFacts | undefined {
    // With no key nothing can be opened, which is known without trying.
    if (!this.#key || this.#indexed(id)?.access) return {};
    const known = this.#unsaved.get(id) ?? this.#cacheOf(isSave)!.get(id);
    // One that was not for this device is tried again once its key has been shared.
    return known && !known.access && this.fileKeys!.of(id).length > 0 ? undefined : known;
  }

  /** Adds to the summaries of the index what has been decrypted since it was written. */
  fillIn(): void {
    for (const cache of [this.#cacheOf(), this.#cacheOf(true)]) {
      for (const [id, facts] of cache?.entries ?? []) if (facts.access) Object.assign(this.#indexed(id) ?? {}, facts);
    }
  }

  /** For how many records of the index that was needed. */
  openedCount(): number {
    return this.#cacheOf()?.entries.filter(([id, { access }]) => access && this.#indexed(id)).length ?? 0;
  }

  /** For when the index has been written. It does not say which records were tried in vain. */
  forgetIndexed(): void {
    this.#cacheOf()?.keepOnly((_, id) => !this.#indexed(id)?.access);
  }

  /** An admitted record's summary, with all that this device has already decrypted of it. */
  summaryOf(admitted: RecordSummary): RecordSummary {
    const { id, readers, isSave } = admitted;
    if (!readers) return admitted;
    if (!this.#summary(id)) this.#summaries.set(id, Object.assign({}, admitted, this.#known(id, isSave)));
    return this.#summary(id)!;
  }

  isUntried({ id, readers, access }: RecordSummary): boolean {
    return readers !== undefined && !access && !this.#known(id);
  }

  /**
   * An admitted record as its author wrote it, decrypted if it is private and for this device. Call `save` afterwards.
   */
  async open(stored: StoredRecord): Promise<Whole> {
    const whole = await openRecord(stored, (armoured) => this.decrypt(armoured));
    if ("stored" in whole && !whole.isLocked && whole.audience === undefined) return whole;
    if (!this.#known(stored.id)) this.#unsaved.set(stored.id, factsOf(whole));
    Object.assign(this.#summary(stored.id) ?? {}, factsOf(whole));
    return whole;
  }

  save(): void {
    const of = (isSave?: true) => [...this.#unsaved].filter(([id]) => this.#summary(id)?.isSave === isSave);
    this.#cache?.add(of(), this.#keepsCache);
    this.#cacheOfSaves?.add(of(true), this.#keepsCache);
    this.#unsaved.clear();
  }

  /** Undefined until this device has a key. */
  keyring(): Promise<Keyring> | undefined {
    const seed = this.#key?.seed;
    return seed && (this.#keyring ??= import("../../core/privacy/age.ts")
      .then(({ keyringOf }) => keyringOf(seed, (mac) => this.fileKeys!.forHeader(mac))));
  }

  /** Undefined when it is not for this device. */
  async decrypt(file: Uint8Array | string): Promise<Uint8Array | undefined> {
    return (await this.keyring())?.decrypt(file);
  }
}
