// A printed command, pasted, succeeds and does what it says. That is owed only while the remote is in reach and has
// nothing new, since advice is made without the network.
import { isDeepStrictEqual } from "node:util";
import { mayBeMerged } from "../model/waiting.ts";
import { addAll, isEdit, without } from "../model/words.ts";
import { parseLine } from "../shell.ts";
import { ensure, ensureNone } from "./breach.ts";
import { editsIn, standingsIn } from "./tells-the-truth.ts";

const summaryOf = ({ branches, records, code }) =>
  JSON.stringify([[...branches], [...records.keys()], [...code.keys()]]);

export class AdviceWorks {
  /** By device and remote, what the remote held at the last sync. */
  #lastSeen = new Map();
  /** By checkout, the words that a person took out of its files by changing them. A merge keeps that change. */
  #removed = {};

  constructor(model, simulation) {
    Object.assign(this, { model, simulation });
  }

  /** `leave --carry` says to take the code on the other machine, and that holds when it comes back too. */
  #checkWayBack({ actor, text }) {
    const { model } = this;
    const [, id] = /\[code_(?:overwritten|diverged|ahead)\].*--record (\w+)/s.exec(text) ?? [];
    const { head, files } = model.now.checkouts[actor.name];
    const continued = new Set(model.record(id)?.continues);
    for (const one of continued) addAll(continued, model.records.get(one).continues);
    const sent = [...continued].map((one) => model.records.get(one)).filter(({ made: { act, checkout } }) =>
      act.actor === actor && act.text.includes("Everything travelled") && checkout.head === head
      && checkout.branch === model.record(id).branch && isDeepStrictEqual(checkout.files, files)
    );
    ensureNone(sent.map((record) => record.id), "no way back", "nothing has changed here since");
  }

  #noteRemovals(name, before) {
    const [was, is] = [before.checkouts[name], this.model.now.checkouts[name]];
    // A stash or a reset leaves no change behind, and so undoes nothing of the other side's.
    if (is?.changed.length > 0) addAll(this.#removed[name] ??= new Set(), without(editsIn(was), new Set(editsIn(is))));
  }

  check({ act, before }) {
    if (act.by === "command") this.#checkWayBack(act);
    if (act.by === "person") this.#noteRemovals(act.actor.name, before);
    const [was, is] = [before, this.model.now].map(({ clones }) => clones[act.actor.device]);
    for (const [name, remote] of Object.entries(this.model.now.remotes)) {
      const key = `${act.actor.device} ${name}`;
      // What a device sends is no news to it.
      const wasKnown = this.#lastSeen.get(key) === summaryOf(before.remotes[name]);
      // A hook does not say that it synced, but it shows by the records that it fetched.
      const hasFetched = act.isAutomatic && name === "origin"
        && [...remote.records.keys()].some((id) => !was.records.has(id) && is.records.has(id));
      if (wasKnown || hasFetched || act.text?.includes(`Synced with ${name}`)) {
        this.#lastSeen.set(key, summaryOf(remote));
      }
    }
  }

  #isOwed({ device }, line) {
    const remotes = ["origin", ...line.includes("--remote spare") ? ["spare"] : []];
    const { objects, now } = this.model;
    // Only a fetch of branches brings a new trust list, and a take may be the first to make one.
    const [known, newest] = [now.clones[device].fetched, now.remotes.origin.branches]
      .map((branches) => objects.files(branches.get("main")).filter(([path]) => path.startsWith(".ai/")));
    return !this.simulation.cast.offline.has(device) && isDeepStrictEqual(known, newest)
      && remotes.every((name) => this.#lastSeen.get(`${device} ${name}`) === summaryOf(this.model.now.remotes[name]));
  }

  /** A sync fetches no branch, so that is news which only the take brings. */
  #missesForcedPush({ clones, remotes }, { device }) {
    return [...clones[device].fetched].some(([name, known]) =>
      !this.model.objects.history(remotes.origin.branches.get(name) ?? known).has(known)
    );
  }

  /** Gives the last command's words, who ran it, and whether every command succeeded. */
  #run(first, line) {
    const { simulation } = this;
    let [actor, words] = [first];
    for (words of parseLine(line)) {
      const [program, ...args] = words;
      if (program === "cd") actor = Object.values(simulation.cast.actors).find(({ dir }) => dir === args[0]);
      const { status } = program === "cd"
        ? { status: actor ? 0 : 1 }
        : program === "git"
        ? simulation.git(actor, args)
        : simulation.command(actor, args);
      if (status !== 0) return { hasSucceeded: false };
    }
    return { actor, words, hasSucceeded: true };
  }

  /** The commit with the record's code. If it was neither carried nor pushed, that is the last code that was. */
  #bestCode(record, { remotes }) {
    const carried = ({ id }) => Object.values(remotes).map(({ code }) => code.get(id)?.state).find(Boolean);
    const isPushed = [...remotes.origin.branches.values()].some((tip) =>
      this.model.objects.history(tip).has(record.head)
    );
    return carried(record)
      ?? (isPushed ? record.head : this.model.wayBack(record).map(carried).find(Boolean) ?? record.head);
  }

  #checkTake(actor, record, { was, promised, merges }) {
    const { now, discarded } = this.model;
    const checkout = now.checkouts[actor.name];
    ensure(checkout.branch === (record.branch ?? checkout.branch), "advice left the branch", `on ${checkout.branch}`);
    if (promised?.code === "waiting") {
      const sent = this.model.objects.wordsOfFiles(this.#bestCode(record, was));
      const removed = merges && this.#removed[actor.name] || new Set();
      ensureNone(
        without(sent, checkout.words, discarded, removed).filter(isEdit),
        "advice did not bring the code",
        "it lacks",
      );
    }
    const before = was.checkouts[actor.name];
    if (!merges || before.branch !== checkout.branch) return;
    // What was sent from here may have been undone on the other side.
    const own = without(editsIn(before), discarded);
    ensureNone(without(own, checkout.words, this.#undoneBy(record)), "advice did not merge", "the checkout has lost");
  }

  /** The edits that earlier records of the work had, and that this one lacks. */
  #undoneBy(record) {
    const [own, ...earlier] = this.model.wayBack(record).map(({ made }) => editsIn(made.checkout));
    return new Set(without(earlier.flat(), new Set(own)));
  }

  #checkEffect(actor, words, was, overview) {
    const putAway = overview.older?.find(({ command }) => command === words.join(" "));
    const isListed = () =>
      this.simulation.ask(actor, "status").standing.older?.some(({ record }) => record === putAway.record);
    ensure(!putAway || !isListed(), "advice did not put the work away", words.join(" "));
    const record = /^(arrive|continuity)$/.test(words[1])
      && this.model.record(words.find((word) => /^[0-9a-f]{12}$/.test(word)));
    if (!record) return;
    // A take may be the first to fetch the merge or the carried commit that shows it, and then says so and stops.
    const clone = this.model.now.clones[actor.device];
    const isNews = was.clones[actor.device].fetched.get("main") !== clone.fetched.get("main")
      || was.remotes.origin.code.has(record.id);
    if (isNews && mayBeMerged(this.model, clone, record) && this.simulation.lastAct.text.includes("merged")) return;
    const standingIn = (some) => standingsIn(some).find((one) => one.record === record.id);
    const after = this.simulation.ask(actor, "status").standing;
    const promised = standingIn(overview);
    if (words.includes("dismiss")) {
      ensure(!after.waiting.includes(standingIn(after)), "advice did not dismiss", record.id);
    }
    if (words.includes("--take")) this.#checkTake(actor, record, { was, promised, merges: words.includes("--merge") });
    if (words[1] === "arrive" && /^(waiting|forked)$/.test(promised?.state)) {
      const { current } = after;
      // Accepting a hand-over does not decide between it and this person's own work on that line.
      const isAccepted = overview.handed_to_me?.includes(promised) && current?.state === "forked";
      ensure(
        current?.record === record.id && (current.state === "here" || isAccepted),
        "advice did not resume",
        JSON.stringify(current),
      );
    }
  }

  /** Git can stash nothing in the middle of a conflict, so the person settles that first. */
  #restoreBackup(actor, line) {
    const { simulation, model } = this;
    const { stopped, hasConflicts } = simulation.checkoutOf(actor);
    if (stopped || hasConflicts) return;
    const kept = model.now.clones[actor.device].backups.get(line.split("/").at(-1));
    ensure(this.#run(actor, line).hasSucceeded, "advice failed", line);
    ensureNone(without(kept, simulation.checkoutOf(actor).words).filter(isEdit), "advice did not restore", "it lacks");
  }

  /** Gives the checkout in which the line ended, if it was owed and has worked. */
  paste(first, line) {
    this.simulation.transcript.push(`pasting: ${line}`);
    if (line.includes("git stash branch")) return this.#restoreBackup(first, line);
    const isOwed = this.#isOwed(first, line) && !this.simulation.dieAt;
    const [was, overview] = [this.model.now, this.simulation.ask(first, "status").standing];
    const { actor, words, hasSucceeded } = this.#run(first, line);
    const hasMetForcedPush = !hasSucceeded && this.simulation.lastAct.text?.includes("[code_diverged]")
      && this.#missesForcedPush(was, first);
    if (!isOwed || hasMetForcedPush) return undefined;
    ensure(hasSucceeded, "advice failed", line);
    this.#checkEffect(actor, words, was, overview);
    return actor;
  }
}
