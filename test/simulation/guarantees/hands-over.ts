// Work that is handed to a teammate stays on offer, with its code, until they answer or the sender ends it. Both sides
// are told how it stands, and once it is accepted it is no longer offered to the sender.
import { answerAt, handedByMe, handedToMe, isHanded, isHandedTo, stillStands } from "../model/handed.ts";
import { isAnswer } from "../model/people.ts";
import { isQuotation, without } from "../model/words.ts";
import { ensure, ensureNone } from "./breach.ts";
import { isWorthAsking } from "./tells-the-truth.ts";

export class HandsOver {
  constructor(model, simulation) {
    Object.assign(this, { model, simulation });
  }

  #checkRecord({ actor: { device }, words }, record, before) {
    const [was, is] = [before, this.model.now].map(({ people }) => people[device]);
    const name = words[words.indexOf("--to") + 1];
    const meant = [...is.teammates.keys()].filter((one) =>
      [was, is].every(({ teammates }) => teammates.get(one) === name)
    );
    ensureNone(without(meant, new Set(record.readers)), "handed to too few", `${record.id} cannot be read by`);
    ensureNone([...record.words].filter(isQuotation), "leak of a quotation", `hand-over ${record.id} holds`);
    ensure(!record.hasCode || words.includes("--carry"), "code unasked", `hand-over ${record.id} carries it`);
  }

  /** A hand-over, and work that only goes on from one, leave a clone as public as it was. */
  #checkStaysPublic({ actor: { device }, isAutomatic }, record) {
    const { wishes, now } = this.model;
    const others = [...now.clones[device].records.values()].filter((other) => other !== record);
    if (!record.readers || record.scope || isAutomatic || !others.some(isHanded)) return;
    const hasPrivateWork = others
      .some((other) => other.readers && !other.scope && !this.model.isSomeoneElses(device, other.device));
    const hasGround = wishes[device].askedForPrivacy || hasPrivateWork || now.remotes.origin.requiresPrivacy;
    ensure(hasGround, "a hand-over made the clone private", record.id);
  }

  /** Accepting and declining each leave an answer, and accepting sends it at once. */
  #checkAnswered({ actor: { device }, words, status, text, hasSyncedWith }, said) {
    const { model } = this;
    const record = model.record(words.find((word) => /^[0-9a-f]{12,}$/.test(word)));
    if (status !== 0 || !record || !isHandedTo(model, device, record) || !model.canRead(device, record)) return;
    const answer = answerAt(model, device, record);
    if (words.includes("dismiss")) ensure(answer !== "waiting", "declining left no answer", record.id);
    if (words[0] === "arrive" && text.includes(`Resumed record ${record.id.slice(0, 12)}`)) {
      ensure(answer === "accepted", "accepting left no answer", record.id);
      if (!hasSyncedWith) return;
      const letters = model.now.remotes[hasSyncedWith].letters.filter(({ readers }) => readers.includes(record.device));
      const unsent = without(said, ...letters.map((letter) => new Set(model.people.statementsIn(letter))));
      ensure(unsent.length === 0, "accepting was not sent", record.id);
    }
  }

  #checkCodeStays(before) {
    const { model } = this;
    const answers = Object.values(model.now.people).flatMap(({ heard }) => [...heard].filter(isAnswer));
    const isWaiting = (record) =>
      isHanded(record) && stillStands(model, record, model.records) && !answers.some((one) => one.record === record.id)
      && Object.values(model.wishes).every(({ dismissed }) => !dismissed.has(record.id));
    const gone = [...before.remotes.origin.code.keys()].filter((id) => !model.now.remotes.origin.code.has(id));
    const waiting = gone.filter((id) => model.records.has(id) && isWaiting(model.records.get(id)));
    ensureNone(waiting, "handed code was removed", "nobody has answered");
  }

  #checkRecipient(actor, { handed_to_me = [] }) {
    const { model } = this;
    const listed = handed_to_me.map(({ record }) => model.record(record));
    ensureNone(without(handedToMe(model, actor), new Set(listed)).map(({ id }) => id), "untold hand-over", "it omits");
    // What was accepted on another device is listed until this one takes it up.
    for (const [at, record] of listed.entries()) {
      const meant = isHandedTo(model, actor.device, record) && answerAt(model, actor.device, record);
      const { answer } = handed_to_me[at];
      ensure(
        answer === meant && answer !== "declined",
        "untrue: handed to me",
        `${record.id} is ${meant}, not ${answer}`,
      );
    }
  }

  #checkSender(actor, { handed_over = [], waiting }) {
    const { model } = this;
    for (const record of handedByMe(model, actor)) {
      const meant = answerAt(model, actor.device, record);
      const said = handed_over.find((one) => one.record === record.id)?.answer;
      ensure(said === meant, "untrue: the answer", `${record.id} is ${meant}, not ${said}`);
      const isOffered = waiting.some((one) => one.record === record.id);
      ensure(meant !== "accepted" || !isOffered, "accepted work is offered", record.id);
    }
  }

  check({ act, before, made, said }) {
    if (act.by === "person") return;
    for (const record of made.filter(isHanded)) this.#checkRecord(act, record, before);
    for (const record of made) this.#checkStaysPublic(act, record);
    this.#checkAnswered(act, said);
    this.#checkCodeStays(before);
    if (!isWorthAsking(act, before, this.model.now)) return;
    const { standing } = this.simulation.ask(act.actor, "status");
    this.#checkRecipient(act.actor, standing);
    this.#checkSender(act.actor, standing);
  }
}
