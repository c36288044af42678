// A device that only took the work saves nothing, the store gains only history, and what is spent leaves the remote.
import { haveSameCode } from "../model/repositories.ts";
import { mayBeMerged } from "../model/waiting.ts";
import { addAll, without } from "../model/words.ts";
import { ensure, ensureNone } from "./breach.ts";

const cloneOf = ({ serial }) => serial?.slice(0, 12);

export class NothingPilesUp {
  /** The words of every record so far. */
  #said = new Set();
  /** The saves that have been in some store. */
  #kept = new Set();

  constructor(model, cast) {
    Object.assign(this, { model, cast });
  }

  /** A new device of one's own gets the key of the last save, and no new one. */
  #checkNotForReader(save, last) {
    const added = without(save.readers, new Set(last.readers ?? save.readers));
    const isRepeat = last.isSave && last.branch === save.branch && last.hasCode === save.hasCode
      && haveSameCode(last.made.checkout, save.made.checkout) && without(save.words, this.#said).length === 0
      && without(last.readers, new Set(save.readers)).length === 0;
    const isForOwn = added.length > 0 && added.every((reader) => this.model.isOwn(save.device, reader));
    ensure(!isRepeat || !isForOwn, "saved again for a new device", `${save.id} repeats ${last.id}`);
  }

  #checkNewSave(save) {
    const taken = this.model.records.get(save.follows);
    if (taken?.device === save.device) this.#checkNotForReader(save, taken);
    if (!taken || taken.device === save.device || taken.branch !== save.branch) return;
    const { act, checkout } = save.made;
    const isOlder = save.hasCode && taken.hasCode && this.model.now.remotes.origin.code.has(taken.id)
      && this.model.isOwn(save.device, taken.device) && !this.model.news.hasHad(act.actor, taken.made.checkout)
      && !save.made.hasNewCode && this.model.wayBack(taken).some(({ made }) => haveSameCode(made.checkout, checkout));
    ensure(!isOlder, "saved older code as the newest", `${save.id} follows ${taken.id}`);
    if (save.passesOver) return;
    const hasNews = !haveSameCode(taken.made.checkout, save.made.checkout)
      || without(save.words, this.#said).length > 0;
    ensure(hasNews, "saved what it only took", `${save.id} repeats ${taken.id}`);
  }

  /** What goes into the store by itself is a handover that somebody wrote, and it goes once. */
  #checkNewHistory(record) {
    const all = [...this.model.records.values()];
    const isWritten = [...record.words].some((word) =>
      this.model.written.has(word)
      && !all.some((other) => other !== record && !other.isSave && other.readers && other.words.has(word))
    );
    ensure(isWritten || this.cast.mayBeRefusing, "the store grew by itself", `${record.id} holds no new handover`);
  }

  #checkKept(save, { actor }) {
    const { model } = this;
    const clone = model.now.clones[actor.device];
    // A record in clear has no room to say that it replaces a save.
    const goesOn = (record) => record.parent === save.id && (cloneOf(record) !== cloneOf(save) || !record.readers);
    const isHistory = [...model.records.values()].some(goesOn) || mayBeMerged(model, clone, save);
    ensure(isHistory || this.cast.mayBeRefusing, "a save joined the store", save.id);
  }

  /** After a round, of what this device has signed. */
  #checkRemote({ actor: { device } }) {
    const { model } = this;
    const { stored, saves, records, code } = model.now.remotes.origin;
    const all = [...records.values()].filter((record) => model.isOwn(device, record.device));
    const isMine = (id) => model.records.get(id)?.device === device;
    const backups = new Set(model.newestOf(all).flatMap(({ backups }) => backups));
    const isReplaced = (save) =>
      all.some((later) =>
        later !== save && model.wayBack(later).includes(save)
        && (later.series === save.series && later.branch === save.branch || later.continues.includes(save.id))
        && (code.has(later.id) || !later.hasCode && later.continues.includes(save.id))
      );
    const spentCode = [...code.keys()].filter(isMine).filter((id) =>
      !records.has(id) || records.get(id).isSave && !backups.has(id) && isReplaced(records.get(id))
    );
    ensureNone(spentCode, "spent code stays", "origin has that of");
    const newest = model.newestOf(all);
    const spent = [...saves.values()].filter(({ id }) => isMine(id))
      .filter((save) => stored.has(save.id) || !newest.includes(save) && !code.has(save.id));
    ensureNone(spent.map(({ id }) => id), "spent saves stay", "origin has");
  }

  check({ act, made }) {
    if (act.by === "person") return;
    for (const record of made) {
      if (record.isSave) this.#checkNewSave(record);
      else if (act.isAutomatic) this.#checkNewHistory(record);
      addAll(this.#said, record.words);
    }
    for (const save of this.model.now.clones[act.actor.device].stored.values()) {
      if (!save.isSave || this.#kept.has(save)) continue;
      // A command that is killed may not have got as far as the record that goes on from it.
      if (act.status !== null) this.#checkKept(save, act);
      this.#kept.add(save);
    }
    if (act.by === "round" && act.status === 0 && !act.isOffline) this.#checkRemote(act);
  }
}
