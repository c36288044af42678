// One sync with one remote: list its refs, fetch any news, take what is admitted, and push what it lacks, unforced.
import { type Diagnostic, isForeign } from "../../core/record/diagnostic.ts";
import { Unreachable } from "../../host/git/network.ts";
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
import type { Contents, Store } from "../../workspace/store/store.ts";
import { CodeExchange, type CodePolicy } from "../carry/exchange.ts";
import { collisions, incoming, outgoing } from "./merge.ts";

export interface Stop {
  outcome: "unreachable" | "rejected";
  /** The cause, then the remedy. */
  detail: string;
}

/** What may go to the remote. */
export interface SendingRules {
  /** The ids of the local records that must not. */
  keptBack(local: Contents, remote: Contents): Promise<Iterable<string>>;
  /** Why no commit may be pushed on top of what the remote holds, if there is a reason. */
  objection(remote: Contents): Promise<string | undefined>;
  code: CodePolicy;
}

/** Gives the `Stop` for a step that could not reach the remote, or that gave a reason for its refusal. */
export async function stopOf(step: Promise<string | void>): Promise<Stop | undefined> {
  try {
    const detail = await step;
    return detail ? { outcome: "rejected", detail } : undefined;
  } catch (error) {
    if (error instanceof Unreachable) return { outcome: "unreachable", detail: error.message };
    throw error;
  }
}

const RETRY_MS = 90_000;
/** A push that fails this often while the remote's tip stands still was refused, and did not lose a race. */
const MOST_STILL_TIPS = 3;

export class Exchange {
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
  /** About the remote's files. */
  readonly diagnostics: Diagnostic[] = [];

  /** `onSeen` is told what the remote holds, before any of it joins the local store. */
  constructor(
    store: Store,
    local: Contents,
    link: RemoteLink,
    storeRefs: string[],
    onSeen: (remote: Contents) => Promise<void>,
  ) {
    this.#store = store;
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
  async receive(storeRefs = this.#storeRefs): Promise<string | undefined> {
    const [storeRef, ...others] = storeRefs;
    const tracking = trackingRef(this.#link.name);
    const listed = await this.#link.list(storeRefs);
    for (const [at, ref] of others.entries()) await this.#take(ref, listed.get(ref), `${tracking}-${at + 2}`);
    this.#remote = await this.#take(storeRef, listed.get(storeRef), tracking);
    this.found ??= this.#remote;
    if (this.#remote) return undefined;
    return `${storeRef} holds work, not records. Name a branch of its own, such as refs/heads/continuity.`;
  }

  /**
   * Pushes the edit as one commit on the remote's tip, with the refspecs of `code`. Gives git's words if that fails.
   */
  #push(remote: Contents, edit: StoreEdit, code?: string[]): Promise<string | undefined> {
    const { repository } = this.#store;
    const tracking = trackingRef(this.#link.name);
    return withEditCommit(repository, remote.tip, edit, async (commit) => {
      const said = await this.#link.push(commit.id, this.#storeRefs[0], code);
      if (said !== undefined) return said;
      await advanceRef(repository, tracking, await tipOf(repository, tracking), commit);
      await packIfDue(repository, commit.id);
      return undefined;
    });
  }

  /** Call after `receive`. Gives the reason when the remote will not take our records. */
  async send(rules: SendingRules): Promise<string | undefined> {
    const { repository } = this.#store;
    const [storeRef] = this.#storeRefs;
    const code = new CodeExchange(repository, this.#link, rules.code, this.diagnostics);
    const deadline = Date.now() + RETRY_MS;
    let failed: { tip?: string; said: string; stillTips: number; sent: number } | undefined;
    // A record may have been published since the fetch.
    this.local = await this.#store.at(STORE_REF);
    for (let round = 1;; round++) {
      const remote = this.#remote!;
      const edit = outgoing(this.local, remote, await rules.keptBack(this.local, remote));
      if (edit.put.length + edit.remove.length === 0) {
        // A push can land and its answer be lost.
        this.published = failed?.sent ?? 0;
        await code.pushAlone(this.local, remote, edit);
        return undefined;
      }
      if (holdsOnlyForeign(remote)) {
        return `${storeRef} there holds only another repository's records. Check the remote, or name another --ref.`;
      }
      const objection = await rules.objection(remote);
      if (objection) return objection;
      const stillTips = failed && failed.tip === remote.tip ? failed.stillTips + 1 : 0;
      const isLate = Date.now() > deadline;
      if (failed && stillTips >= (isLate ? 1 : MOST_STILL_TIPS)) return refusal(failed.said, storeRef);
      // A long pre-push hook can lose a race or two and be past the deadline already.
      if (isLate && round > MOST_STILL_TIPS) return `Others kept moving ${storeRef} there. Run the sync again.`;

      // A push that failed with nobody else moving the ref may have been refused for its code.
      const shared = stillTips === 0 ? await code.toShare(this.local, remote, edit) : undefined;
      const said = await this.#push(remote, edit, shared);
      if (said === undefined) {
        this.published = edit.put.length;
        await (shared ? code.markPushed() : code.pushAlone(this.local, remote, edit));
        return undefined;
      }
      failed = { tip: remote.tip, said, stillTips, sent: edit.put.length };
      await pause(Math.random() * Math.min(100 * 2 ** round, 2000));
      const refused = await this.receive([storeRef]);
      if (refused) return refused;
    }
  }
}

function holdsOnlyForeign({ records, refusals }: Contents): boolean {
  return records.size === 0 && [...refusals.values()].some(isForeign);
}

function refusal(said: string, storeRef: string): string {
  const hook = "If a pre-push hook refused, git config majordomus.skipPushHook true skips it for records.";
  const branch = "If the remote takes only branches, sync with --ref refs/heads/continuity, or set ref: in "
    + ".ai/repo/continuity.yaml.";
  const file = "Where no push is possible, majordomus continuity export writes the records to a file.";
  return [said, ...storeRef === STORE_REF ? [branch] : [], hook, file].join("\n");
}
