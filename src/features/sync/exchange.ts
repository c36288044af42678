// One sync with one endpoint: list its refs, fetch any news, take what is admitted, and push what it lacks, unforced.
import { barsEveryPush, type Failed } from "../../core/hosts/cause.ts";
import type { Took } from "../../core/outlook/facts.ts";
import { type Diagnostic, isForeign } from "../../core/record/diagnostic.ts";
import { pause } from "../../host/lock.ts";
import { packIfDue, type StoreEdit, withEditCommit } from "../../host/store/commits.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import {
  advanceRef,
  isWorkBranch,
  moveRef,
  requireCommit,
  STORE_REF,
  tipOf,
  trackingRef,
} from "../../host/store/refs.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Store } from "../../workspace/store/store.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import type { CodePolicy } from "../carry/exchange.ts";
import { BesideStore } from "./beside-store.ts";
import { collisions, incoming, outgoing } from "./merge.ts";
import { fetchSaves, keepInStore } from "./saves.ts";
import { rememberRemoved, withdrawnToRemove } from "./withdrawals.ts";

/** What may go to the remote. */
export interface SendingRules {
  /** The ids of the local records that must not. */
  keptBack(local: Contents, remote: Contents): Promise<ReadonlySet<string>>;
  code: CodePolicy;
  /** The store gets a commit even if it adds nothing, to find out whether the remote takes one. */
  mustPush?: boolean;
}

/** A device that is at work may replace its save between the listing and the fetch. */
const MOST_LISTINGS = 3;
const RETRY_MS = 90_000;
/** A push that fails this often while the remote's tip stands still was refused, and did not lose a race. */
const MOST_STILL_TIPS = 3;

export class Exchange {
  readonly #workspace: WithStore;
  readonly #store: Store;
  readonly #link: RemoteLink;
  readonly #storeRefs: string[];
  readonly #onSeen: (remote: Contents) => Promise<void>;
  /** The remote's store when it was last read. */
  #remote?: Contents;

  local: Contents;
  /** The remote's store when it was first read. Absent when it never was. */
  found?: Contents;
  /** The ids of the records that it brought. */
  readonly fetched = new Set<string>();
  published = 0;
  /** Whether the remote took what it was offered of each kind. */
  readonly took: Took = {};
  /** Why it did not take the code. */
  codeCause?: Failed["cause"];
  /** About the remote's files. */
  readonly diagnostics: Diagnostic[] = [];

  /** `onSeen` is told what the remote holds, before any of it joins the local store. */
  constructor(
    workspace: WithStore,
    local: Contents,
    link: RemoteLink,
    storeRefs: string[],
    onSeen: (remote: Contents) => Promise<void>,
  ) {
    this.#workspace = workspace;
    this.#store = workspace.store;
    this.local = local;
    this.#link = link;
    this.#storeRefs = storeRefs;
    this.#onSeen = onSeen;
  }

  /**
   * Fetches one store ref, unless `tracking` holds its listed tip already, and merges it into the local store.
   * Undefined, with `tracking` as it was, when the ref turns out to be a branch of work.
   */
  async #take(ref: string, listed: string | undefined, tracking: string): Promise<Contents | undefined> {
    const { repository } = this.#store;
    if (await isWorkBranch(repository, ref, listed)) return undefined;
    const before = await tipOf(repository, tracking);
    const fetched = await this.#link.fetch(ref, listed, tracking);
    const tip = fetched && await requireCommit(repository, ref, fetched);
    if (tip) await this.#link.complete(tip);
    if (tip && await isWorkBranch(repository, ref, tip)) {
      await moveRef(repository, tracking, fetched, before);
      return undefined;
    }
    if (tip && fetched !== before) await packIfDue(repository, tip);
    const remote = await this.#store.read(tip);
    await this.#onSeen(remote);
    const held = this.local;
    this.local = await this.#store.advance(held, (local) => incoming(remote, local));
    if (this.local !== held) {
      for (const id of remote.records.keys()) if (!held.records.has(id)) this.fetched.add(id);
    }
    if (!this.found) {
      for (const found of [...remote.refusals.values(), ...collisions(held, remote)]) this.diagnostics.push(found);
    }
    return remote;
  }

  /** Lists the store refs, and fetches those with news. Gives the reason when the first is no place for records. */
  async receive(storeRefs = this.#storeRefs, tries = MOST_LISTINGS): Promise<string | undefined> {
    const [storeRef, ...others] = storeRefs;
    const tracking = trackingRef(this.#link.endpoint.key);
    const listed = await this.#link.list(storeRefs);
    for (const [at, ref] of others.entries()) await this.#take(ref, listed.get(ref), `${tracking}-${at + 2}`);
    this.#remote = await this.#take(storeRef, listed.get(storeRef), tracking);
    this.found ??= this.#remote;
    if (!this.#remote) {
      return `${storeRef} holds work, not records. Name a branch of its own, such as refs/heads/continuity.`;
    }
    const { fetched, wasOvertaken } = await fetchSaves(this.#workspace, this.#link);
    for (const id of fetched) this.fetched.add(id);
    return wasOvertaken && tries > 1 ? this.receive(storeRefs, tries - 1) : undefined;
  }

  /** Pushes the edit as one commit on the remote's tip, with the refspecs of `code`. */
  #push(remote: Contents, edit: StoreEdit, code?: string[]): Promise<Failed | undefined> {
    const { repository } = this.#store;
    const tracking = trackingRef(this.#link.endpoint.key);
    return withEditCommit(repository, remote.tip, edit, async (commit) => {
      const failed = await this.#link.push(commit.id, this.#storeRefs[0], code);
      if (failed) return failed;
      await advanceRef(repository, tracking, await tipOf(repository, tracking), commit);
      await packIfDue(repository, commit.id);
      return undefined;
    });
  }

  /** Call after `receive`. Gives the reason when the remote will not take our records. */
  async send(rules: SendingRules): Promise<Failed | string | undefined> {
    const beside = new BesideStore(this.#workspace, this.#link, rules.code, this.diagnostics);
    let refusal = await this.#sendAll(rules, beside);
    this.published += beside.sentSaves;
    if (beside.sentSaves > 0) this.took.saves = true;
    // What the main endpoint takes is not to be changed for the sake of a copy.
    if (rules.code.copies) refusal ??= beside.refused ?? beside.code.refusal;
    else if (beside.refused) {
      // The words still have to arrive, and the store is the only way left for them. Its commit is made now, so it
      // also has an identity that was mended since.
      if (beside.refused.cause !== "identity") this.took.saves = false;
      await keepInStore(this.#workspace, await readLocal(this.#workspace), beside.refused.saves);
      refusal = await this.receive([this.#storeRefs[0]]) ?? await this.#sendAll(rules, beside);
    }
    this.took.code = beside.code.wasTaken;
    this.codeCause = beside.code.refusal?.cause;
    if (refusal === undefined) rememberRemoved(this.#workspace, this.#link);
    return refusal;
  }

  #refused(failed: Failed): Failed {
    this.took.records = false;
    const file = "Where no push is possible, majordomus continuity export records.txt writes the records to a file.";
    return failed.cause ? failed : { said: `${failed.said}\n${file}` };
  }

  async #sendAll(rules: SendingRules, beside: BesideStore): Promise<Failed | string | undefined> {
    const [storeRef] = this.#storeRefs;
    const deadline = Date.now() + RETRY_MS;
    let last: { failed: Failed; tip?: string; stillTips: number; sent: number; wasAlone: boolean } | undefined;
    // A record may have been published since the fetch.
    this.local = await this.#store.at(STORE_REF);
    for (let round = 1;; round++) {
      const remote = this.#remote!;
      const local = await readLocal(this.#workspace);
      const keptBack = await rules.keptBack(local, remote);
      const edit = outgoing(this.local, remote, keptBack, withdrawnToRemove(this.#workspace, this.#link));
      const push = { local, remote, edit, keptBack };
      if (edit.put.length + edit.remove.length === 0 && (!rules.mustPush || this.took.records)) {
        // A push can land and its answer be lost.
        this.published = last?.sent ?? 0;
        if (last) this.took.records = true;
        return beside.pushAlone(push);
      }
      if (holdsOnlyForeign(remote)) {
        return `${storeRef} there holds only another repository's records. Check the remote, or name another --ref.`;
      }
      const stillTips = last && last.tip === remote.tip ? last.stillTips + 1 : 0;
      const isLate = Date.now() > deadline;
      // A rule that has refused the store by itself would do so again.
      const isFinal = isLate || last?.failed.cause && last.wasAlone;
      if (last && stillTips >= (isFinal ? 1 : MOST_STILL_TIPS)) return this.#refused(last.failed);
      // A long pre-push hook can lose a race or two and be past the deadline already.
      if (isLate && round > MOST_STILL_TIPS) return `Others kept moving ${storeRef} there. Run the sync again.`;

      // A push that failed with nobody else moving the ref may have been refused for its code.
      const shared = stillTips === 0 ? await beside.toShare(push) : undefined;
      const failed = await this.#push(remote, edit, shared);
      if (!failed) {
        this.published = edit.put.length;
        this.took.records = true;
        return shared ? beside.markPushed().then(() => undefined) : beside.pushAlone(push, { isAtomic: false });
      }
      if (barsEveryPush(failed.cause)) return this.#refused(failed);
      last = { failed, tip: remote.tip, stillTips, sent: edit.put.length, wasAlone: !shared?.length };
      await pause(Math.random() * Math.min(100 * 2 ** round, 2000));
      const refused = await this.receive([storeRef]);
      if (refused) return refused;
    }
  }
}

function holdsOnlyForeign({ records, refusals }: Contents): boolean {
  return records.size === 0 && [...refusals.values()].some(isForeign);
}
