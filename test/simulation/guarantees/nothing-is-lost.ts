// The product takes no code out of a clone without naming its backup, and never removes the last copy of code that
// nobody threw away.
import { isCode, union, without } from "../model/words.ts";
import { ensureNone } from "./breach.ts";

const BACKUPS_LAST_MS = 30 * 24 * 3_600_000;

const wordsOfCode = (code) => [...code.values()].map(({ words }) => words);

/** In a file, a commit, a stash, a backup, or code that waits to be sent or taken. */
const wordsAnywhere = ({ clones, remotes }) =>
  union(
    ...Object.values(clones).flatMap((
      clone,
    ) => [clone.words, ...clone.backups.values(), ...wordsOfCode(clone.unsentCode)]),
    ...Object.values(remotes).flatMap(({ pushed, code }) => [pushed, ...wordsOfCode(code)]),
  );

export class NothingIsLost {
  /** By device and word, when a new backup there last held it. */
  #backedUpAt = new Map();

  constructor(model) {
    this.model = model;
  }

  #checkClone({ actor, status, text }, was, is) {
    // A command that is killed has no chance to name its backup.
    const named = [...is.backups].filter(([name]) =>
      status === null || text.includes(`refs/majordomus/backup/${name}`)
    );
    const gone = without(was.words, is.words, ...named.map(([, words]) => words)).filter(isCode);
    ensureNone(gone, "loss with no backup named", `${actor.device} no longer has`);
  }

  check({ act, before }) {
    const { model } = this;
    const { device } = act.actor;
    const [was, is] = [before.clones[device], model.now.clones[device]];
    if (act.by === "person") {
      if (act.discards) model.discard(without(was.words, is.words));
      return;
    }
    for (const [name, words] of is.backups) {
      if (was.backups.get(name) !== words) {
        for (const word of words) this.#backedUpAt.set(`${device} ${word}`, act.time);
      }
    }
    this.#checkClone(act, was, is);
    const hasExpired = (word) => act.time - this.#backedUpAt.get(`${device} ${word}`) >= BACKUPS_LAST_MS;
    const lost = without(wordsAnywhere(before), wordsAnywhere(model.now), model.discarded);
    ensureNone(lost.filter((word) => isCode(word) && !hasExpired(word)), "loss of the last copy", "nothing holds");
  }
}
