// What each device has said and heard about people. A device's file shows only which statements it has. What each of
// them means is known from the command that made it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DEVICES, introductions } from "../cast.ts";
import { circleOf, teammatesOf } from "./circle.ts";
import { union, without } from "./words.ts";

export const deviceWith = (key) => DEVICES.find((device) => introductions[device].public_key === key);

export const isAnswer = ({ kind }) => kind === "accepted" || kind === "declined";

/** Two devices may draw the same id, since a story's chance follows from the time and the command. */
export const nameOf = ({ by, id }) => `${deviceWith(by)} ${id}`;

function readStatements({ home, device }) {
  const path = join(home, ".local/state/majordomus/people.json");
  const { own = [], others = [] } = existsSync(path) ? JSON.parse(readFileSync(path)) : {};
  return [...own.map((one) => ({ ...one, by: introductions[device].public_key })), ...others];
}

export class People {
  /** By name, every statement so far. */
  #statements = new Map();

  /** What the device believes with these statements. `was` is what it believed before. */
  #view(device, heard, was) {
    const circle = circleOf(device, [...heard], was?.ever);
    const { devices: own, ever, removed } = circle;
    const teammates = teammatesOf(device, circle, [...heard]);
    const former = new Set(without(ever, own));
    return { heard, own, ever, former, removed, teammates, hasPairs: ever.size + teammates.size > 0 };
  }

  /** Gives the device's `view`, and the statements that it has `said` since the view that it `was` holding. */
  read(actor, was) {
    const { device } = actor;
    const [all, said] = [readStatements(actor), []];
    const isNew = (one) => !this.#statements.has(nameOf(one));
    const heard = new Set(all.filter((one) => !isNew(one)).map((one) => this.#statements.get(nameOf(one))));
    for (const one of all.filter(isNew)) {
      const { kind, of, name, record } = one;
      const statement = { kind, of, name, record, by: deviceWith(one.by), whom: deviceWith(one.key) };
      const { former } = this.#view(device, heard, was);
      Object.assign(statement, { isPairing: /^(device|teammate)$/.test(kind), after: new Set(heard), shutOut: former });
      if (kind === "removal") statement.keeps = this.#kept(statement, heard, was);
      this.#statements.set(nameOf(one), statement);
      heard.add(statement);
      said.push(statement);
    }
    const isSame = was && heard.size === was.heard.size && without(heard, was.heard).length === 0;
    return { view: isSame ? was : this.#view(device, heard, was), said };
  }

  /** The remover, and the devices that it still knows without the removed one. */
  #kept(removal, heard, was) {
    const { own } = this.#view(removal.by, union(heard, [{ ...removal, keeps: new Set() }]), was);
    return union([removal.by], own);
  }

  statementsIn({ statements }) {
    return statements.map((name) => this.#statements.get(name));
  }

  /** What the device would believe once it had read those of the letters that are for it, from devices that it knows. */
  afterReading(device, was, letters) {
    for (let view = was;;) {
      const { ever, teammates } = view;
      const read = letters.filter(({ from, readers }) =>
        readers.includes(device) && (ever.has(from) || teammates.has(from))
      );
      const heard = union(view.heard, ...read.map((letter) => this.statementsIn(letter)));
      if (heard.size === view.heard.size) return view;
      view = this.#view(device, heard, view);
    }
  }
}
