// Numbers that a seed decides.
import { createHash } from "node:crypto";

export class Random {
  #drawn = 0;

  constructor(seed) {
    this.seed = seed;
  }

  bytes(length) {
    return createHash("shake256", { outputLength: length }).update(`${this.seed} ${this.#drawn++}`).digest();
  }

  /** From 0 up to 1, without 1. */
  fraction() {
    return this.bytes(6).readUIntBE(0, 6) / 2 ** 48;
  }

  below(limit) {
    return Math.floor(this.fraction() * limit);
  }

  chance(share) {
    return this.fraction() < share;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  shuffled(items) {
    return items.map((item) => [this.fraction(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  /** One of the keys, each as often as its value says. */
  weighted(weights) {
    let left = this.fraction() * Object.values(weights).reduce((sum, weight) => sum + weight);
    return Object.keys(weights).find((key) => (left -= weights[key]) < 0);
  }
}
