// One sync with one remote: fetch, take what is admitted, and push what it lacks, never by force.
import { type Diagnostic, isForeign } from "../../core/record/diagnostic.ts";
import { Unreachable } from "../git/network.ts";
import { pause } from "../lock.ts";
import { isWorkBranch } from "./carrier.ts";
import { CodeExchange, type CodePolicy } from "./code-exchange.ts";
import type { RemoteLink } from "./link.ts";
import { collisions, incoming, outgoing } from "./merge.ts";
import { packIfDue } from "./packing.ts";
import { moveRef, requireCommit, STORE_REF, tipOf, trackingRef } from "./refs.ts";
import type { Contents, Store } from "./store.ts";
import { commitEdit } from "./tree.ts";

export interface Stop {
  outcome: "unreachable" | "rejected";
  /** The cause, then the remedy. */
  detail: string;
}

/** The ids of the local records that must not go to this remote. */
export type KeptBack = (local: Contents, remote: Contents) => Iterable<string>;

const RETRY_MS = 90_000;
const MOST_STILL_TIPS = 3;

export class Exchange {
  readonly #store: Store;
  readonly #link: RemoteLink;
  readonly #carriers: string[];
  readonly #keptBack?: KeptBack;
  readonly #code?: CodeExchange;

  local: Contents;
  /** The carrier when it was first read. Absent when it never was. */
  found?: Contents;
  fetched = 0;
  published = 0;
  /** About the remote's files. */
  readonly diagnostics: Diagnostic[] = [];

  /** With no `keptBack`, it only reads. */
  constructor(
    store: Store,
    local: Contents,
    link: RemoteLink,
    carriers: string[],
    keptBack?: KeptBack,
    code?: CodePolicy,
  ) {
    this.#code = code && new CodeExchange(store.repository, link, code);
    this.#keptBack = keptBack;
    this.#store = store;
    this.local = local;
    this.#link = link;
    this.#carriers = carriers;
  }

  async run(): Promise<Stop | undefined> {
    try {
      const detail = await this.#converge();
      return detail === undefined ? undefined : { outcome: "rejected", detail };
    } catch (error) {
      if (error instanceof Unreachable) return { outcome: "unreachable", detail: error.message };
      throw error;
    }
  }

  /**
   * Fetches one carrier, if `tracking` does not hold it yet, and merges it into the local store. Undefined, with
   * `tracking` put back to `before`, for a work branch.
   */
  async #take(
    ref: string,
    listed: string | undefined,
    tracking: string,
    before?: string,
  ): Promise<Contents | undefined> {
    const { repository } = this.#store;
    const putBack = async (): Promise<undefined> => {
      const held = await tipOf(repository, tracking);
      if (held !== before) await moveRef(repository, tracking, held, before);
    };
    if (await isWorkBranch(repository, ref, listed)) return putBack();
    const fetched = await this.#link.fetch(ref, listed, tracking);
    const tip = fetched && await requireCommit(repository, ref, fetched);
    if (tip) await this.#link.complete(tip);
    if (tip && await isWorkBranch(repository, ref, tip)) return putBack();
    if (tip && tip !== before) await packIfDue(repository, tip, tip);
    const remote = await this.#store.read(tip);
    const held = this.local;
    this.local = await this.#store.advance(held, (local) => incoming(remote, local));
    if (this.local !== held) {
      this.fetched += [...remote.records.keys()].filter((id) => !held.records.has(id)).length;
    }
    if (!this.found) {
      for (const found of [...remote.refusals.values(), ...collisions(held, remote)]) this.diagnostics.push(found);
    }
    return remote;
  }

  /** Gives the reason when the remote will not take our records. */
  async #converge(): Promise<string | undefined> {
    const { repository } = this.#store;
    const [carrier, ...others] = this.#carriers;
    const tracking = trackingRef(this.#link.name);
    let before = await tipOf(repository, tracking);
    let listed = await this.#link.listAndFetch(this.#carriers, tracking);
    for (const [at, ref] of others.entries()) {
      const into = `${tracking}-${at + 2}`;
      await this.#take(ref, listed.get(ref), into, await tipOf(repository, into));
    }

    const deadline = Date.now() + RETRY_MS;
    let failed: { tip?: string; said: string; stillTips: number; sent: number } | undefined;
    for (let round = 1;; round++) {
      const remote = await this.#take(carrier, listed.get(carrier), tracking, before);
      if (!remote) {
        return `${carrier} holds work, not records. Name a branch of its own, such as refs/heads/continuity.`;
      }
      this.found ??= remote;
      if (!this.#keptBack) return undefined;
      const edit = outgoing(this.local, remote, this.#keptBack(this.local, remote));
      if (edit.put.length + edit.remove.length === 0) {
        // A push can land and its answer be lost.
        this.published = failed?.sent ?? 0;
        this.diagnostics.push(...await this.#code?.pushAlone(this.local, remote, edit) ?? []);
        return undefined;
      }
      if (holdsOnlyForeign(remote)) {
        return `${carrier} there holds only another repository's records. Check the remote, or name another --ref.`;
      }
      const stillTips = failed && failed.tip === remote.tip ? failed.stillTips + 1 : 0;
      const isLate = Date.now() > deadline;
      if (failed && stillTips >= (isLate ? 1 : MOST_STILL_TIPS)) return refusal(failed.said, carrier);
      // A long pre-push hook can lose a race or two and be past the deadline already.
      if (isLate && round > MOST_STILL_TIPS) return `Others kept moving ${carrier} there. Run the sync again.`;

      const commit = await commitEdit(repository, remote.tip, edit);
      // A push that failed with nobody else moving the carrier may have been refused for its code.
      const code = stillTips === 0 ? await this.#code?.toShare(this.local, remote, edit) : undefined;
      const said = await this.#link.push(commit, carrier, code);
      if (said === undefined) {
        this.published = edit.put.length;
        await moveRef(repository, tracking, await tipOf(repository, tracking), commit);
        if (code) await this.#code!.landed();
        else this.diagnostics.push(...await this.#code?.pushAlone(this.local, remote, edit) ?? []);
        await packIfDue(repository, commit, remote.tip);
        return undefined;
      }
      failed = { tip: remote.tip, said, stillTips, sent: edit.put.length };
      await pause(Math.random() * Math.min(100 * 2 ** round, 2000));
      before = await tipOf(repository, tracking);
      listed = await this.#link.listAndFetch([carrier], tracking);
    }
  }
}

function holdsOnlyForeign({ records, refusals }: Contents): boolean {
  return records.size === 0 && [...refusals.values()].some(isForeign);
}

function refusal(said: string, carrier: string): string {
  const hook = "If a pre-push hook refused, git config majordomus.skipPushHook true skips it for records.";
  const branch = "If the remote takes only branches, sync with --ref refs/heads/continuity, or set ref: in "
    + ".ai/repo/continuity.yaml.";
  const file = "Where no push is possible, majordomus continuity export writes the records to a file.";
  return [said, ...carrier === STORE_REF ? [branch] : [], hook, file].join("\n");
}
