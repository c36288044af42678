// What has been done in each checkout's sessions, and so is owed to the other devices. It is cautious: after a command
// that sends, takes or ends work by hand, nothing is owed until there is more.
import { haveSameCode } from "./repositories.ts";
import { isQuotation } from "./words.ts";

const LEAVES_NEWS = /^(handover|sync|decision|question|checkpoint|start)$/;
const ADDS_NO_WORDS = /^(tool|stop|end)$/;

export class News {
  /** By actor: the `branch`, whether its `code` has changed, and the newest `word` with its `time`. */
  #news = new Map();
  /** By actor, each state that its checkout has been in. */
  #past = new Map();
  /** The actors whose checkout is as a take left it. */
  #wasTaken = new Set();
  /** The actors that have left the branch of their turn, where the rest of its quotations belong. */
  #hasLeft = new Set();
  /** The actors whose checkout a person has changed since their last session began. */
  #changedByHand = new Set();

  constructor(model) {
    this.model = model;
  }

  of(actor) {
    return this.#news.get(actor) ?? {};
  }

  wasChangedByHand(actor) {
    return this.#changedByHand.has(actor);
  }

  hasHad(actor, checkout) {
    const states = [...this.#past.get(actor) ?? [], this.model.now.checkouts[actor.name]];
    return states.some((state) => haveSameCode(state, checkout));
  }

  #add(actor, news) {
    const { branch } = this.model.now.checkouts[actor.name];
    this.#news.set(actor, { ...this.of(actor).branch === branch && this.of(actor), branch, ...news });
  }

  /** Switching and pulling are no work to pass on, unless the checkout had some that they change or move. */
  #isWork(actor, was, is) {
    const { now, objects } = this.model;
    const isPushed = [...now.remotes.origin.branches.values()].some((tip) => objects.history(tip).has(is.head));
    const [hasCode, hadNews] = [is.changed.length > 0 || !isPushed, this.of(actor).code];
    const isPutAway = was.changed.length > 0 && this.#wasTaken.has(actor);
    return was.branch === is.branch ? hasCode || hadNews || isPutAway : was.head === is.head && hasCode && hadNews;
  }

  #noteCode(actor, act, before) {
    const { now, sessions } = this.model;
    const [was, is] = [before, now].map(({ checkouts }) => checkouts[actor.name]);
    if (was.branch === is.branch && haveSameCode(was, is)) return;
    this.#past.set(actor, [...this.#past.get(actor) ?? [], was]);
    const isInSession = act.by === "person" && act.actor === actor && sessions.open.has(actor);
    if (isInSession && sessions.isWatched(actor) && this.#isWork(actor, was, is)) this.#add(actor, { code: true });
    else this.#news.delete(actor);
    if (was.branch !== is.branch && !this.of(actor).code) this.#hasLeft.add(actor);
    if (act.by === "person") {
      this.#changedByHand.add(actor);
      this.#wasTaken.delete(actor);
    } else this.#wasTaken.add(actor);
  }

  #noteWords({ actor, by, words, says, moment, status, time }) {
    const { handsOff, quotes } = this.model.habitsOf(actor);
    const word = words[0] === "handover" ? words.at(-1) : says;
    if (moment === "prompt") this.#hasLeft.delete(actor);
    const isKept = word && handsOff && (!isQuotation(word) || quotes && !this.#hasLeft.has(actor));
    if (isKept && status === 0) this.#add(actor, { word, time, isReply: moment === "stop" });
    // Whatever else was said may have taken the place of that word.
    else if (by !== "round" && (word !== undefined || !ADDS_NO_WORDS.test(moment))) {
      this.#add(actor, { word: undefined });
    }
  }

  note(act, before) {
    const { actor: { name, device, cast }, by, words } = act;
    if (!(name in before.checkouts)) return;
    for (const actor of Object.values(cast.actors).filter((actor) => actor.device === device)) {
      this.#noteCode(actor, act, before);
      if (by === "command" && !LEAVES_NEWS.test(words[0])) this.#news.delete(actor);
    }
    if (act.moment === "start") this.#changedByHand.delete(act.actor);
    if (by !== "person") this.#noteWords(act);
  }
}
