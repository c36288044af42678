// Fetches what one clone on a linked device has and this one lacks. Each record passes admission, and each piece of code
// is checked against its signed digest. They are then kept all at once, so a link that breaks leaves no half of them.
import * as v from "valibot";
import { spentCode } from "../../core/carry/lifetime.ts";
import { type Channel, Destinations, hear, LIMITS, Listing, type Question, say } from "../../core/mesh/protocol.ts";
import { BOUNDS, recordPath } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { count, short } from "../../core/text.ts";
import { isOwnDevice, trustOf } from "../../core/trust.ts";
import { digestOf, joinPieces } from "../../host/carry/payload.ts";
import { localCode } from "../../host/carry/refs.ts";
import { addHistory, newestCommits, presentAmong } from "../../host/mesh/history.ts";
import { peerNotes } from "../../host/mesh/peer-notes.ts";
import type { NewFile } from "../../host/store/commits.ts";
import { isPartial } from "../../host/store/link.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { replacedSaves } from "../../host/store/saves.ts";
import { judgeContents, treeOf } from "../../host/store/trees.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { readLetters } from "../letters/read.ts";
import { idsInStore } from "./give.ts";
import type { Arrived, Fetched } from "./keep.ts";

/** One fetch holds about this much in memory, and leaves the rest to the next. */
const MOST_HELD_BYTES = 64 * 1024 * 1024;

class Fetch {
  readonly problems: string[] = [];
  hasMore = false;
  readonly #workspace: WithStore;
  readonly #channel: Channel;
  readonly #listing: Listing;

  constructor(workspace: WithStore, channel: Channel, listing: Listing) {
    this.#workspace = workspace;
    this.#channel = channel;
    this.#listing = listing;
  }

  async #ask(question: Question, mostBytes: number): Promise<Uint8Array> {
    await say(this.#channel, question);
    return this.#channel.receive(mostBytes);
  }

  async letters(): Promise<void> {
    const fetch = async (names: string[]): Promise<Map<string, Uint8Array>> => {
      const files = new Map<string, Uint8Array>();
      for (const name of names) files.set(name, await this.#ask({ ask: "letter", name }, LIMITS.letterBytes));
      return new Map([...files].filter(([, file]) => file.length > 0));
    };
    const letters = new Map(Object.entries(this.#listing.letters));
    await readLetters(this.#workspace, { letters, storeRef: STORE_REF, fetch });
  }

  async #admitted(ids: string[]): Promise<Arrived[]> {
    await say(this.#channel, { ask: "records", ids });
    const destinations = await hear(this.#channel, v.pipe(Destinations, v.length(ids.length)), LIMITS.listingBytes);
    const files: NewFile[] = [];
    for (const id of ids) files.push({ path: recordPath(id), bytes: await this.#channel.receive(BOUNDS.file) });
    const verdicts = await judgeContents(files, this.#workspace.identity);
    return verdicts.flatMap((verdict, at) => {
      if ("admitted" in verdict) return [{ ...files[at], summary: verdict.admitted, destination: destinations[at] }];
      this.problems.push(`Record ${short(ids[at])} was not admitted: ${verdict.refusal.message}`);
      return [];
    });
  }

  async records(ids: string[]): Promise<Arrived[]> {
    const arrived: Arrived[] = [];
    for (let at = 0, room = MOST_HELD_BYTES; at < ids.length; at += LIMITS.recordsAtOnce) {
      if ((this.hasMore = room <= 0)) break;
      const some = await this.#admitted(ids.slice(at, at + LIMITS.recordsAtOnce));
      room -= some.reduce((sum, { bytes }) => sum + bytes.length, 0);
      arrived.push(...some);
    }
    return arrived;
  }

  /** A part that earlier code has brought is not asked for again. */
  async #payload({ id: record, code }: RecordSummary): Promise<Uint8Array | undefined> {
    const { objects } = this.#workspace.git;
    const pieces: Uint8Array[] = [];
    let room: number = LIMITS.codeBytes;
    for (const blob of this.#listing.code[record]) {
      const piece = (await objects.read(blob, room))?.content ?? await this.#ask({ ask: "piece", record, blob }, room);
      // Its words must not take the place of earlier ones whose code is here.
      if (piece.length === 0) throw new Error("The code was replaced while it was being fetched.");
      room -= piece.length;
      pieces.push(piece);
    }
    const payload = joinPieces(pieces);
    if (digestOf(payload) === code!.digest) return payload;
    this.problems.push(`The code of record ${short(record)} is not what was signed.`);
    return undefined;
  }

  /** `records` are those that are here and those that have just come. */
  async code(records: Map<string, RecordSummary>): Promise<Map<string, Uint8Array>> {
    const { trust } = this.#workspace;
    const here = new Set((await localCode(this.#workspace)).map(({ record }) => record));
    const lacking = Object.keys(this.#listing.code).flatMap((id) => !here.has(id) && records.get(id) || [])
      .filter(({ code, key }) => code && trustOf(trust, key) !== "untrusted");
    const spent = lacking.length > 0 ? spentCode(this.#workspace.store.graphOf({ records }), trust) : undefined;
    const payloads = new Map<string, Uint8Array>();
    for (const record of lacking.filter(({ id }) => !spent!.has(id))) {
      const payload = await this.#payload(record);
      if (payload) payloads.set(record.id, payload);
    }
    return payloads;
  }

  /** A shallow or partial clone has chosen to lack history, and gets it from its remote. */
  async history(): Promise<void> {
    const workspace = this.#workspace;
    if (workspace.shallow || isPartial(workspace.config)) return;
    const missing = async (commits: string[]): Promise<string[]> => {
      const present = await presentAmong(workspace, commits);
      return [...new Set(commits)].filter((commit) => !present.includes(commit));
    };
    const bases = await missing(Object.values(this.#listing.bases).flat());
    if (bases.length === 0) return;
    const earlier = peerNotes(workspace).flatMap((note) => Object.values(note.bases).flat());
    const have = [...await newestCommits(workspace), ...(await presentAmong(workspace, earlier)).slice(0, 100)];
    const pack = await this.#ask({ ask: "history", bases, have }, LIMITS.codeBytes);
    if (pack.length > 0) await addHistory(workspace, pack);
    const left = await missing(bases);
    if (left.length === 0) return;
    this.problems.push(`The history of ${count(left.length, "commit")} could not be had. A take will ask the remote.`);
  }
}

/** A save that this clone has let go of is not fetched back from a device that has yet to learn of its successor. */
function wanted(workspace: WithStore, local: Contents, { store = [], saves }: Listing): string[] {
  const [stored, replaced] = [new Set(idsInStore(local)), replacedSaves(workspace)];
  const all = [
    ...store.filter((id) => !stored.has(id)),
    ...saves.filter((id) => !local.records.has(id) && !replaced.has(id)),
  ];
  return [...new Set(all)].filter((id) => !workspace.withdrawn.has(id));
}

/** `clone` is the one on the other device. Undefined when that has nothing of this repository for this device. */
export async function fetchFrom(workspace: WithStore, channel: Channel, clone: string): Promise<Fetched | undefined> {
  const local = await readLocal(workspace);
  const tree = local.tip && await treeOf(workspace.git, local.tip);
  await say(channel, { ask: "list", clone, tree, wants_commits: workspace.config.remotes().length === 0 });
  const listing = await hear(channel, v.nullable(Listing), LIMITS.listingBytes);
  if (listing?.repository !== workspace.identity) return undefined;

  const fetch = new Fetch(workspace, channel, listing);
  // A removal has to be known before it is asked whose a save is.
  await fetch.letters();
  const inItsStore = new Set(listing.store ?? idsInStore(local));
  const arrived = (await fetch.records(wanted(workspace, local, listing))).filter(({ summary: { id, isSave, key } }) =>
    inItsStore.has(id) || isSave && isOwnDevice(workspace.trust, key)
  );
  const payloads = await fetch.code(
    new Map([...arrived.map(({ summary }) => [summary.id, summary] as const), ...local.records]),
  );
  await fetch.history();
  await say(channel, { ask: "end" });
  return { listing, inItsStore, arrived, payloads, problems: fetch.problems, hasMore: fetch.hasMore };
}
