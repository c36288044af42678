// A device counts as this person's just those devices that its statements make so, in whatever order it heard them. A
// sync brings what the remote's letters say, and leaves there what the other devices lack.
import { isDeepStrictEqual } from "node:util";
import { introductions } from "../cast.ts";
import { isHandedTo } from "../model/handed.ts";
import { deviceWith, isAnswer } from "../model/people.ts";
import { mayBeMerged } from "../model/waiting.ts";
import { without } from "../model/words.ts";
import { ensure, ensureNone } from "./breach.ts";

const describe = ({ by, kind, whom, record }) => `${by}: ${kind} ${whom ?? record}`;

const sorted = (items) => [...items].sort();

export class KnowsWhoIsWho {
  constructor(model, simulation) {
    Object.assign(this, { model, simulation });
  }

  /** Only a person's command makes a statement, and only the one that they typed. */
  #checkSaid({ actor, by, words = [], status }, said, was) {
    const isAsked = (statement) => {
      const { kind, whom, name, record } = statement;
      if (isAnswer(statement)) {
        return words.includes(kind === "accepted" ? "--record" : "dismiss")
          && words.some((word) => word.length >= 12 && record.startsWith(word));
      }
      if (kind === "removal") {
        return words[1] === "--remove"
          && [whom, was.teammates.get(whom), introductions[whom].public_key.slice(0, 12)].includes(words[2]);
      }
      const meant = ["pair", ...kind === "teammate" ? ["--teammate", name] : [], introductions[whom].code];
      return isDeepStrictEqual(words, meant);
    };
    const unasked = said.filter((one) => by !== "command" || one.by !== actor.device || !isAsked(one));
    ensureNone(unasked.map(describe), "statement unasked", "the device has made");
    if (words[0] !== "pair" || status !== 0) return;
    const { own, teammates } = this.model.now.people[actor.device];
    const other = Object.keys(introductions).find((one) => introductions[one].code === words.at(-1));
    const holds = words[1] === "--remove"
      ? !own.has(words[2]) && ![...teammates.values()].includes(words[2])
      : (words[1] === "--teammate" ? teammates : own).has(other);
    ensure(holds, "pairing had no effect", words.join(" "));
  }

  #checkList(actor, { own, teammates }) {
    const listed = this.simulation.ask(actor, "pair", "--list");
    const said = sorted(listed.pairs.map(({ public_key }) => deviceWith(public_key)));
    ensure(isDeepStrictEqual(said, sorted(own)), "untrue: my devices", `it lists ${said}, not ${sorted(own)}`);
    const theirs = sorted(
      listed.teammates.flatMap(({ name, devices }) => devices.map(({ public_key }) => [deviceWith(public_key), name])),
    );
    const meant = sorted(teammates);
    ensure(isDeepStrictEqual(theirs, meant), "untrue: my teammates", `it lists ${theirs}, not ${meant}`);
  }

  #checkHeard({ actor: { device }, hasSyncedWith }, before) {
    const view = this.model.now.people[device];
    const owed = this.model.people.afterReading(device, view, before.remotes[hasSyncedWith].letters);
    const summary = ({ own, teammates, heard }) => {
      const answers = [...heard].filter((one) => isAnswer(one) && (own.has(one.by) || teammates.has(one.by)));
      return JSON.stringify([sorted(own), sorted(teammates), sorted(answers.map(describe))]);
    };
    ensure(summary(view) === summary(owed), "letters were not read", `${summary(view)} is not ${summary(owed)}`);
  }

  /** A device that was paired by hand need not be told of that. */
  #checkTold({ actor: { device }, hasSyncedWith }) {
    const { people, now } = this.model;
    const { own, teammates, heard } = now.people[device];
    const ours = [...heard].filter(({ by }) => by === device || own.has(by));
    for (const reader of [...own, ...teammates.keys()]) {
      const letters = now.remotes[hasSyncedWith].letters.filter(({ readers }) => readers.includes(reader));
      const told = new Set(letters.flatMap((letter) => people.statementsIn(letter)));
      const owed = ours.filter(({ kind, of = kind, whom }) =>
        !(kind === "device" && whom === reader) && (own.has(reader) || of !== "teammate")
      );
      const untold = without(owed, told, now.people[reader].heard);
      ensureNone(untold.map(describe), "a device was not told", `no letter to ${reader} has`);
    }
  }

  /** The newest record of each piece of this person's work that certainly goes on. */
  #unfinished(device, remote) {
    const { model } = this;
    const all = [...model.now.clones[device].records.values()];
    const isDeclined = (id) =>
      Object.values(model.wishes).some(({ dismissed, withdrawn }) => dismissed.has(id) || withdrawn.has(id));
    const inDoubt = [...model.records.values()].filter((record) =>
      record.isDone || record.passesOver || isDeclined(record.id)
      || record.scope === "handed" && !isHandedTo(model, device, record)
    );
    const newest = model.newestOf(all);
    return newest.filter((record) =>
      remote.records.has(record.id) && (model.isOwn(device, record.device) || isHandedTo(model, device, record))
      && !inDoubt.some(({ line }) => line === record.line)
      && !newest.some((other) => other !== record && other.line === record.line)
      && (record.branch === "main" || !mayBeMerged(model, model.now.clones[device], record))
    );
  }

  #checkShared({ actor: { device }, hasSyncedWith }) {
    const { model } = this;
    const remote = model.now.remotes[hasSyncedWith];
    for (const record of this.#unfinished(device, remote)) {
      if (!model.canRead(device, record)) continue;
      const files = [record, remote.code.get(record.id)].filter((file) => file?.readers && model.canRead(device, file));
      const lacks = (reader) => (file) =>
        !file.readers.includes(reader)
        && !remote.letters.some(({ readers, keys }) => readers.includes(reader) && keys.includes(file.key));
      const locked = [...model.now.people[device].own].filter((reader) => files.some(lacks(reader)));
      ensureNone(locked, "work was not shared", `${record.id} or its code cannot be read by`);
    }
  }

  check({ act, before, said }) {
    const [was, is] = [before, this.model.now].map(({ people }) => people[act.actor.device]);
    if (!is) return;
    ensureNone(without(was.heard, is.heard).map(describe), "statement forgotten", "the device no longer has");
    this.#checkSaid(act, said, was);
    if (was !== is && act.status !== null) this.#checkList(act.actor, is);
    if (!act.hasSyncedWith) return;
    this.#checkHeard(act, before);
    // To arrive is to look, so it may send nothing.
    if (act.words[0] === "arrive") return;
    this.#checkTold(act);
    this.#checkShared(act);
  }
}
