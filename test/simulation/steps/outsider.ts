// What someone who can push, and has no key that counts, does with what `origin` has held. They keep a copy of all of it.
import { LETTERS, SAVES, STORE, WORK } from "../model/model.ts";
import { refsUnder } from "../model/repositories.ts";

const PREFIXES = { letters: [LETTERS], saves: [SAVES, WORK], store: [STORE] };

/** By full name, the refs of one kind. */
const refsOf = (refs, what) =>
  new Map([...refs].filter(([name]) => PREFIXES[what].some((one) => name.startsWith(one))));

/** Each state that the refs of one kind have been in, the newest first. */
function pastOf({ pastRefs }, what) {
  const states = pastRefs.map((refs) => refsOf(refs, what));
  return states.filter((state, at) => String([...state]) !== String([...states[at - 1] ?? ["first"]])).reverse();
}

/** Makes `wanted` the refs of that kind. The story's remote still has every object, so they are set there. */
function setRefs(simulation, actor, what, wanted) {
  const { cast, model } = simulation;
  const gone = [...refsOf(model.now.remotes.origin.refs, what).keys()].filter((name) => !wanted.has(name));
  const lines = [
    ...gone.map((name) => `delete ${name}\n`),
    ...[...wanted].map(([name, id]) => `update ${name} ${id}\n`),
  ];
  simulation.transcript.push(lines.join("").trimEnd());
  const words = ["git", "--git-dir", cast.remotes.origin, "update-ref", "--stdin"];
  simulation.byHand(actor, () => actor.machine.exec(words, { input: lines.join("") }));
}

export const OUTSIDER_STEPS = {
  /** Puts back all the `letters`, or all the `saves` and their code, that have been removed. */
  replay(simulation, actor, what) {
    setRefs(simulation, actor, what, new Map(pastOf(simulation.model, what).reverse().flatMap((state) => [...state])));
  },
  /** Puts the `letters` or the `store` back as they were that many changes ago, so what is newer is gone. */
  rewind(simulation, actor, what, changes) {
    const past = pastOf(simulation.model, what);
    setRefs(simulation, actor, what, past[changes] ?? past.at(-1));
  },
  /** Gives the letters each other's names, so that they are listed the other way round. */
  reorder(simulation, actor) {
    const letters = refsUnder(simulation.model.now.remotes.origin.refs, LETTERS);
    const names = [...letters.keys()].sort();
    const swapped = names.map((name, at) => [LETTERS + name, letters.get(names.at(-1 - at))]);
    setRefs(simulation, actor, "letters", new Map(swapped));
  },
};
