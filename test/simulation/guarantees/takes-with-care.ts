// Nothing but a session's start changes a checkout by itself. That stays on the branch, overwrites nothing that was not
// sent, and brings only what one of this person's devices had when it last saved.
import { isDeepStrictEqual } from "node:util";
import { haveSameCode } from "../model/repositories.ts";
import { addAll, isCode, without } from "../model/words.ts";
import { ensure, ensureNone } from "./breach.ts";

/** An agent that was heard of this lately is certainly still at work. */
const AT_WORK_MINUTES = 10;

export class TakesWithCare {
  /** The words of all code that a remote has had. */
  #sent = new Set();

  constructor(model) {
    this.model = model;
  }

  #checkTake({ actor, session, status, text }, was, is, before) {
    const { model } = this;
    ensure(model.habitsOf(actor).takesCode, "took unasked", `${actor.name} was not set up to take code`);
    const silence = model.sessions.minutesSinceWork(actor, { besides: session });
    ensure(silence > AT_WORK_MINUTES, "took under a working agent", actor.name);
    ensureNone(without(was.words, is.words, this.#sent).filter(isCode), "took over unsent work", "it no longer has");
    const own = [...before.remotes.origin.records.values(), ...before.clones[actor.device].records.values()]
      .filter(({ device }) => model.isOwn(actor.device, device));
    const gained = without(is.words, was.words).filter(isCode);
    const hasThem = ({ branch, made }) => branch === is.branch && without(gained, made.checkout.words).length === 0;
    ensure(model.newestOf(own).some(hasThem), "took what no own device has now", gained.join(", "));
    const isTold = status === null || text.includes("was put into this checkout");
    ensure(isTold, "took without a word", "the briefing does not say so");
  }

  check({ act, before }) {
    const { now } = this.model;
    for (const { pushed, code } of Object.values(before.remotes)) {
      for (const words of [pushed, ...[...code.values()].map(({ words }) => words)]) addAll(this.#sent, words);
    }
    if (!act.isAutomatic) return;
    for (const [name, was] of Object.entries(before.checkouts)) {
      const is = now.checkouts[name];
      ensure(is.branch === was.branch, "switched the branch", `${name} is on ${is.branch}`);
      if (haveSameCode(was, is)) continue;
      ensure(act.opens && name === act.actor.name, "changed a checkout unasked", name);
      this.#checkTake(act, was, is, before);
    }
    const [had, has] = [before, now].map(({ clones }) =>
      [...clones[act.actor.device].branches].filter(([name]) => name !== now.checkouts[act.actor.name].branch)
    );
    ensure(isDeepStrictEqual(new Map(had), new Map(has)), "moved another branch", JSON.stringify(has));
  }
}
