// Once a person has pairs, someone else's work is listed apart, and is resumed only when they ask for it. Nothing of a
// removed device's is resumed at all. `waiting.ts` holds the other half: their records hide none of this person's.
import { isHanded, isHandedTo } from "../model/handed.ts";
import { hasResumed, waitingWords } from "../model/waiting.ts";
import { ensure, ensureNone } from "./breach.ts";
import { isWorthAsking } from "./tells-the-truth.ts";

export class KeepsWorkApart {
  /** By device, the records that its clone has resumed. */
  #resumed = {};

  constructor(model, simulation) {
    Object.assign(this, { model, simulation });
  }

  /** The records that the act has resumed. */
  #noteResumed(actor) {
    const was = this.#resumed[actor.device] ?? [];
    const held = [...this.model.now.clones[actor.device].records.values()];
    const is = this.#resumed[actor.device] = held.filter((record) => was.includes(record) || hasResumed(actor, record));
    return is.filter((record) => !was.includes(record));
  }

  /** This person has made the work theirs on some device, by accepting it. */
  #isAccepted(device, { id }) {
    return [...this.model.now.people[device].heard]
      .some(({ kind, record, by }) => kind === "accepted" && record === id && this.model.isOwn(device, by));
  }

  #checkResumed({ actor, isAutomatic, words }, record, before) {
    const { model } = this;
    const { device } = actor;
    const isOut = [before, model.now].every(({ people }) => people[device].removed.has(record.device));
    ensure(!isOut, "resumed a removed device's work", record.id);
    if (!model.isSomeoneElses(device, record.device) || this.#isAccepted(device, record)) return;
    ensure(!isAutomatic, "a hook resumed someone else's work", record.id);
    if (words.includes("--record")) return;
    ensure(!isHandedTo(model, device, record), "resumed a hand-over unasked", record.id);
    const own = waitingWords(model, actor).filter(({ branch, line }) =>
      branch === record.branch && line !== record.line
    );
    ensureNone(own.map(({ id }) => id), "someone else's work came first", `${record.id} was resumed before`);
  }

  /** A hand-over's code is the recipient's to remove. */
  #checkTheirCode({ actor: { device } }, before) {
    const { model } = this;
    for (const [name, { code }] of Object.entries(before.remotes)) {
      const gone = [...code.keys()].filter((id) => !model.now.remotes[name].code.has(id))
        .map((id) => model.records.get(id))
        .filter((record) => record && model.isSomeoneElses(device, record.device) && !isHanded(record));
      ensureNone(gone.map(({ id }) => id), "removed someone else's code", `${name} no longer has that of`);
    }
  }

  #checkStatus(actor) {
    const { model } = this;
    const { standing: { waiting, theirs = [] }, next } = this.simulation.ask(actor, "status");
    const isApart = (record) =>
      model.isSomeoneElses(actor.device, record.device) && !hasResumed(actor, record)
      && !this.#isAccepted(actor.device, record);
    // That is only a warning, with the way to dismiss it.
    const isRefused = ({ id }) => waiting.some(({ record, state }) => record === id && state === "untrusted");
    const offered = [...waiting.map(({ record }) => record), ...next.join(" ").match(/(?<=--record )\w+/g) ?? []]
      .map((id) => model.record(id)).filter((record) => !isRefused(record)).filter((record) =>
        isApart(record) && !isHandedTo(model, actor.device, record)
      );
    ensureNone(offered.map(({ id }) => id), "offered someone else's work", "status has");
    const own = theirs.filter(({ record }) => model.isOwn(actor.device, model.record(record).device));
    ensureNone(own.map(({ record }) => record), "untrue: theirs", "these are this person's");
  }

  check({ act, before }) {
    if (act.by === "person") return;
    for (const record of this.#noteResumed(act.actor)) this.#checkResumed(act, record, before);
    this.#checkTheirCode(act, before);
    if (isWorthAsking(act, before, this.model.now)) this.#checkStatus(act.actor);
  }
}
