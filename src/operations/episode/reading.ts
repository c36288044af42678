import { asFailure } from "../../core/failure.ts";
import { DEFAULT_POLICY, type Policy } from "../../core/settings/defaults.ts";
import type { Checkout } from "../../host/checkout.ts";
import { readPolicy } from "../../host/settings/files.ts";
import type { OnDamaged } from "../../host/state/notes.ts";

/** Reads state for work that must go on: one broken file becomes a line in `problems`, and stops nothing. */
export class Reading {
  readonly #problems = new Set<string>();

  get problems(): string[] {
    return [...this.#problems];
  }

  readonly damaged: OnDamaged = (path) => this.#problems.add(`${path} is damaged, and was skipped.`);

  async attempt<T>(read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      this.#problems.add(asFailure(error).message);
      return undefined;
    }
  }

  async policy(checkout: Checkout): Promise<Policy> {
    return await this.attempt(() => readPolicy(checkout)) ?? DEFAULT_POLICY;
  }
}
