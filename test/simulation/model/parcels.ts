// Records and carried code, read as docs/reference/format.md describes them, with the key of every device at hand.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEVICES } from "../cast.ts";
import { decrypt, identityOf, isEncrypted } from "./age.ts";
import { union, wordsIn } from "./words.ts";

const ARMOUR = /^-+BEGIN AGE ENCRYPTED FILE-+\n([^-]*)/m;

export class Parcels {
  #objects;
  #identities;
  #read = new Map();

  constructor(cast, objects) {
    this.#objects = objects;
    this.#identities = DEVICES.map((device) => {
      const file = readFileSync(join(cast.actors[device].home, ".local/state/majordomus/node.json"));
      return [device, identityOf(JSON.parse(file).secret_key)];
    });
  }

  /** The plain bytes, and the devices that can get at them. */
  #open(file) {
    const opened = this.#identities.map(([device, identity]) => ({ device, plain: decrypt(file, identity) }))
      .filter(({ plain }) => plain);
    return { plain: opened[0].plain, readers: opened.map(({ device }) => device) };
  }

  #once(id, read) {
    return this.#read.get(id) ?? this.#read.set(id, read()).get(id);
  }

  #record(blob) {
    const text = this.#objects.bytes(blob).toString();
    const { id, record } = JSON.parse(text);
    const armour = ARMOUR.exec(record.handover.body)?.[1];
    const { plain = "", readers } = armour ? this.#open(Buffer.from(armour, "base64")) : {};
    const { source: { branch, head }, stayed = [] } = readers ? JSON.parse(String(plain).split("\n")[0]) : record;
    const row = (name) => new RegExp(`^${name}: (.*)`, "m").exec(record.handover.body)?.[1].split(" ") ?? [];
    const [serial] = row("(?:Save|Serial)");
    // Base 64 spells a word now and then.
    const inClear = wordsIn(armour ? text.replace(JSON.stringify(armour).slice(1, -1), "") : text);
    return {
      id,
      parent: record.parent,
      line: record.line ?? id,
      device: record.device.label,
      branch,
      head,
      isDone: record.task?.outcome === "completed",
      passesOver: `${text}${plain}`.includes("Passed-over: "),
      isSave: row("Save").length > 0,
      /** Saves that replace each other are one series, and so is the written record that ends them. */
      serial,
      series: serial && `${record.device.label} ${serial.slice(0, 24)}`,
      hasCode: row("Payload").length > 0,
      /** The records whose code it took or carries again. A serial stands for the saves up to it. */
      continues: row("Continues"),
      backups: row("Backups"),
      stayed,
      /** Absent when it is not encrypted. */
      readers,
      inClear,
      words: union(inClear, wordsIn(String(plain))),
    };
  }

  /** The records in commits of a store or of saves, by id. A record is the same object wherever it is found. */
  recordsAt(...commits) {
    const blobs = commits.filter(Boolean).flatMap(this.#objects.files).map(([, blob]) => blob);
    const records = blobs.map((blob) => this.#once(blob, () => this.#record(blob)));
    return new Map(records.map((record) => [record.id, record]));
  }

  /** The code in the commit of a work ref. */
  codeAt(commit) {
    const [[, blob]] = this.#objects.files(commit);
    return this.#once(blob, () => {
      const file = this.#objects.bytes(blob);
      const { plain, readers } = isEncrypted(file) ? this.#open(file) : { plain: file };
      const state = this.#objects.unbundle(plain);
      const words = this.#objects.wordsOfHistory(state);
      return { state, readers, words, inClear: readers ? new Set() : words };
    });
  }
}
