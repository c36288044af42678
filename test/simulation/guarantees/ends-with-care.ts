// `done --branch` ends this person's work on that branch, and neither touches nor repeats anything else.
import { haveSameCode } from "../model/repositories.ts";
import { hasResumed } from "../model/waiting.ts";
import { without, wordsIn } from "../model/words.ts";
import { ensure, ensureNone } from "./breach.ts";

export class EndsWithCare {
  constructor(model, simulation) {
    Object.assign(this, { model, simulation });
  }

  /** A worktree that has the branch names its changed files. Work that was never sent has no record to compare with. */
  #checkRecord(act, record) {
    const { model } = this;
    const [, ...earlier] = model.wayBack(record);
    ensure(record.isDone && record.branch === act.ends, "ended something else", `${record.id} is of ${record.branch}`);
    const own = [...model.records.values()]
      .filter((other) => other !== record && (other.line === record.line || other.branch === act.ends));
    if (earlier.length === 0) return;
    const given = wordsIn([...act.words, ...record.made.checkout.changed].join(" "));
    ensureNone(without(record.words, given, ...own.map(({ words }) => words)), "ended with other words", record.id);
    const { actor: { device } } = act;
    const line = own.filter((other) => other.line === record.line);
    const isTheirs = line.every((other) => model.isSomeoneElses(device, other.device) && other.scope !== "handed")
      && !line.some((other) => hasResumed(act.actor, other));
    ensure(!isTheirs, "ended a teammate's work", record.id);
  }

  #checkGone({ actor, ends }) {
    const { standing: { waiting, older = [] }, elsewhere = [] } = this.simulation.ask(actor, "status");
    const isOwn = ({ whose = "mine" }) => whose === "mine" || whose === "this_device";
    const listed = [...waiting, ...older, ...elsewhere].filter((one) => one.branch === ends && isOwn(one));
    ensureNone(listed.map(({ record }) => record ?? ends), "ended work is listed", "status has");
  }

  check({ act, before, made }) {
    if (!act.ends) return;
    for (const [name, was] of Object.entries(before.checkouts)) {
      const is = this.model.now.checkouts[name];
      ensure(was.branch === is.branch && haveSameCode(was, is), "ending changed a checkout", name);
    }
    for (const record of made) this.#checkRecord(act, record);
    if (act.text.includes("No machine will be offered this work")) this.#checkGone(act);
  }
}
