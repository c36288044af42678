// Records, carried code and letters, read as docs/reference/format.md describes them, with the key of every device at hand.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEVICES } from "../cast.ts";
import { decrypt, fileKeyOf, identityOf, isEncrypted } from "./age.ts";
import { deviceWith, nameOf } from "./people.ts";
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

  /** The plain bytes, the devices that the file is encrypted to, and the key that opens it for any other. */
  #open(file) {
    const opened = this.#identities.map(([device, identity]) => ({ device, identity, plain: decrypt(file, identity) }))
      .filter(({ plain }) => plain);
    const [{ plain, identity }] = opened;
    return { plain, readers: opened.map(({ device }) => device), key: fileKeyOf(file, identity) };
  }

  #once(id, read) {
    return this.#read.get(id) ?? this.#read.set(id, read()).get(id);
  }

  /** `cover` is what anyone can read beside the encrypted file. */
  #letter(file, cover) {
    const { plain, readers } = this.#open(file);
    const { from, statements, keys } = JSON.parse(plain);
    return {
      isLetter: true,
      from: deviceWith(from),
      readers,
      statements: statements.map(nameOf),
      keys: keys.map(({ key }) => key),
      cover,
      words: wordsIn(String(plain)),
    };
  }

  #record(blob) {
    const text = this.#objects.bytes(blob).toString();
    const { id, record } = JSON.parse(text);
    const armour = ARMOUR.exec(record.handover.body)?.[1];
    const row = (name) => new RegExp(`^${name}: (.*)`, "m").exec(record.handover.body)?.[1].split(" ") ?? [];
    const [scope] = row("Scope");
    // Base 64 spells a word now and then.
    const cover = armour ? text.replace(JSON.stringify(armour).slice(1, -1), "") : text;
    if (scope === "letter") return { id, ...this.#letter(Buffer.from(armour, "base64"), cover) };
    const { plain = "", readers, key } = armour ? this.#open(Buffer.from(armour, "base64")) : {};
    const { source: { branch, head }, stayed = [] } = readers ? JSON.parse(String(plain).split("\n")[0]) : record;
    const [serial] = row("(?:Save|Serial)");
    const inClear = wordsIn(cover);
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
      /** `handed` or `work`, for an encrypted record that does not make a clone private. */
      scope,
      /** Absent when it is not encrypted. */
      readers,
      key,
      inClear,
      words: union(inClear, wordsIn(String(plain))),
    };
  }

  #filesAt(commits) {
    const blobs = commits.filter(Boolean).flatMap(this.#objects.files).map(([, blob]) => blob);
    return blobs.map((blob) => this.#once(blob, () => this.#record(blob)));
  }

  /** The records in commits of a store or of saves, by id. A record is the same object wherever it is found. */
  recordsAt(...commits) {
    return new Map(this.#filesAt(commits).filter(({ isLetter }) => !isLetter).map((record) => [record.id, record]));
  }

  /** The letters in the commit of a store, where they go when the host refuses their refs. */
  lettersInStore(commit) {
    return this.#filesAt([commit]).filter(({ isLetter }) => isLetter);
  }

  /** The letter in the commit of a letter's ref. */
  letterAt(commit) {
    const [[, blob]] = this.#objects.files(commit);
    return this.#once(blob, () => this.#letter(this.#objects.bytes(blob), this.#objects.commit(commit).text));
  }

  /** The code in the commit of a work ref. */
  codeAt(commit) {
    const [[, blob]] = this.#objects.files(commit);
    return this.#once(blob, () => {
      const file = this.#objects.bytes(blob);
      const { plain, readers, key } = isEncrypted(file) ? this.#open(file) : { plain: file };
      const state = this.#objects.unbundle(plain);
      const words = this.#objects.wordsOfHistory(state);
      return { state, readers, key, words, inClear: readers ? new Set() : words };
    });
  }
}
