// What is known of a story apart from anything that the product says: what each repository holds, and what the people
// have asked for.
import { join } from "node:path";
import { DEVICES, OWN_DEVICES, REMOTES } from "../cast.ts";
import { Objects } from "./objects.ts";
import { Parcels } from "./parcels.ts";
import { readCheckout, readRefs, readStashes, refsUnder } from "./repositories.ts";
import { addAll, union, wordsIn } from "./words.ts";

const STORE = "refs/majordomus/continuity";

const mapValues = (map, change) => new Map([...map].map(([key, value]) => [key, change(value)]));

/** What a person has said and done in one clone. A new clone starts afresh. */
export const newWishes = () => ({
  /** It must encrypt all that it sends. */
  isPrivate: false,
  /** The words that were typed here. */
  typed: new Set(),
  /** By remote, the words that may go there in clear although the clone is private. */
  released: Object.fromEntries(REMOTES.map((remote) => [remote, new Set()])),
  /** Devices that were accepted as readers. */
  accepted: new Set(),
  /** Ids of records. */
  dismissed: new Set(),
  withdrawn: new Set(),
});

export class Model {
  /** By device, the devices that it has paired. */
  pairs = {};
  wishes = {};
  /** Code that a person has thrown away. */
  discarded = new Set();
  /** By id, every record so far. Each has `made`: the checkout and the act that it came from. */
  records = new Map();
  /** The present `clones`, `checkouts` and `remotes`, each by name. */
  now = { clones: {}, checkouts: {}, remotes: {} };

  #cast;
  #parcels;

  constructor(cast) {
    this.#cast = cast;
    const repositories = [...Object.values(cast.remotes), ...DEVICES.map((device) => cast.actors[device].common)];
    this.objects = new Objects(join(cast.root, "model"), repositories);
    this.#parcels = new Parcels(cast, this.objects);
    for (const device of DEVICES) {
      this.pairs[device] = new Set(OWN_DEVICES.includes(device) ? OWN_DEVICES.filter((own) => own !== device) : []);
      this.wishes[device] = newWishes();
      this.#readClone(device);
    }
    this.#readRemotes();
  }

  #wordsOfCommits(commits) {
    return union(...[...commits].map(this.objects.wordsOfHistory));
  }

  #readClone(device) {
    const actors = Object.values(this.#cast.actors).filter((actor) => actor.device === device);
    const refs = readRefs(actors[0].common);
    const checkouts = Object.fromEntries(actors.map((actor) => [actor.name, readCheckout(actor, refs, this.objects)]));
    const branches = refsUnder(refs, "refs/heads/");
    const stashes = readStashes(actors[0].common);
    const clone = {
      branches,
      stashes,
      fetched: refsUnder(refs, "refs/remotes/origin/"),
      records: this.#parcels.recordsAt(refs.get(STORE)),
      backups: mapValues(refsUnder(refs, "refs/majordomus/backup/"), this.objects.wordsOfHistory),
      unsentCode: mapValues(refsUnder(refs, "refs/majordomus/unsent/"), (id) => this.#parcels.codeAt(id)),
      /** What git's everyday commands can show. */
      words: union(
        ...Object.values(checkouts).map(({ words }) => words),
        this.#wordsOfCommits([...branches.values(), ...stashes]),
      ),
    };
    const { now } = this;
    this.now = { ...now, clones: { ...now.clones, [device]: clone }, checkouts: { ...now.checkouts, ...checkouts } };
  }

  #readRemote(gitDir) {
    const refs = readRefs(gitDir);
    const branches = refsUnder(refs, "refs/heads/");
    const code = mapValues(refsUnder(refs, "refs/majordomus/work/"), (id) => this.#parcels.codeAt(id));
    const records = this.#parcels.recordsAt(refs.get(STORE));
    const others = [...refs].filter(([name]) => !name.startsWith("refs/heads/"));
    const labels = others.map(([name, id]) => `${name} ${this.objects.commit(id).text}`).join("\n");
    const unknown = others.filter(([name]) => name !== STORE && !name.startsWith("refs/majordomus/work/"));
    return {
      branches,
      records,
      code,
      requiresPrivacy: this.objects.files(branches.get("main"))
        .some(([path, blob]) => path === ".ai/repo/private.yaml" && this.objects.text(blob).includes("required: true")),
      /** What people have pushed with git. */
      pushed: union(wordsIn([...branches.keys()].join(" ")), this.#wordsOfCommits(branches.values())),
      /** What anyone can read in the other refs. */
      inClear: union(
        wordsIn(labels),
        this.#wordsOfCommits(unknown.map(([, id]) => id)),
        ...[...records.values(), ...code.values()].map(({ inClear }) => inClear),
      ),
    };
  }

  #readRemotes() {
    const remotes = Object.entries(this.#cast.remotes).map(([name, gitDir]) => [name, this.#readRemote(gitDir)]);
    this.now = { ...this.now, remotes: Object.fromEntries(remotes) };
  }

  /** Reads what an act may have changed. Gives the records that it made. */
  observe(act) {
    const { name, device } = act.actor;
    this.#readRemotes();
    if (!DEVICES.includes(device)) return [];
    this.#readClone(device);
    const held = [...this.now.clones[device].records.values()];
    const isOwn = (record) => record.device === device || this.pairs[device].has(record.device);
    if (held.some((record) => record.readers && isOwn(record))) this.wishes[device].isPrivate = true;
    const made = held.filter(({ id }) => !this.records.has(id));
    for (const record of made) {
      this.records.set(record.id, Object.assign(record, { made: { act, checkout: this.now.checkouts[name] } }));
    }
    return made;
  }

  /** The record whose id starts so. */
  record(start) {
    return start && [...this.records.values()].find(({ id }) => id.startsWith(start));
  }

  /** The record and those that it continues, the newest first. */
  wayBack(record) {
    return record ? [record, ...this.wayBack(this.records.get(record.parent))] : [];
  }

  discard(words) {
    addAll(this.discarded, words);
  }
}
