// One sync with one remote: fetch, take what is admitted, and push what it lacks, never by force.
import { type Diagnostic, isForeign } from "../../core/record/diagnostic.ts";
import { Unreachable } from "../git/network.ts";
import { pause } from "../lock.ts";
import { isWorkBranch } from "./carrier.ts";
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

const RETRY_MS = 90_000;
const MOST_STILL_TIPS = 3;

export class Exchange {
  readonly #store: Store;
  readonly #link: RemoteLink;
  readonly #carriers: string[];

  local: Contents;
  /** The carrier when it was first read. Absent when it never was. */
  found?: Contents;
  fetched = 0;
  published = 0;
  /** About the remote's files. */
  readonly diagnostics: Diagnostic[] = [];

  constructor(store: Store, local: Contents, link: RemoteLink, carriers: string[]) {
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

  /** Fetches one carrier and merges it into the local store. Undefined, with nothing kept, for a work branch. */
  async #take(ref: string, listed: string | undefined, tracking: string): Promise<Contents | undefined> {
    const { repository } = this.#store;
    // Where this clone can already tell, none of that branch's history is downloaded.
    if (await isWorkBranch(repository, ref, listed)) return undefined;
    const before = await tipOf(repository, tracking);
    const fetched = await this.#link.fetch(ref, listed, tracking);
    const tip = fetched && await requireCommit(repository, ref, fetched);
    if (tip) await this.#link.complete(tip);
    if (tip && await isWorkBranch(repository, ref, tip)) {
      if (fetched !== before) await moveRef(repository, tracking, fetched, before);
      return undefined;
    }
    if (tip && tip !== before) await packIfDue(repository, tip);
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
    let listed = await this.#link.list(this.#carriers);
    for (const [at, ref] of others.entries()) await this.#take(ref, listed.get(ref), `${tracking}-${at + 2}`);

    const deadline = Date.now() + RETRY_MS;
    let failed: { tip?: string; said: string; stillTips: number; sent: number } | undefined;
    for (let round = 1;; round++) {
      const remote = await this.#take(carrier, listed.get(carrier), tracking);
      if (!remote) {
        return `${carrier} holds work, not records. Name a branch of its own, such as refs/heads/continuity.`;
      }
      this.found ??= remote;
      const edit = outgoing(this.local, remote);
      if (edit.put.length + edit.remove.length === 0) {
        // A push can land and its answer be lost.
        this.published = failed?.sent ?? 0;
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
      const said = await this.#link.push(commit, carrier);
      if (said === undefined) {
        this.published = edit.put.length;
        await moveRef(repository, tracking, await tipOf(repository, tracking), commit);
        await packIfDue(repository, commit);
        return undefined;
      }
      failed = { tip: remote.tip, said, stillTips, sent: edit.put.length };
      await pause(Math.random() * Math.min(100 * 2 ** round, 2000));
      listed = await this.#link.list([carrier]);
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
