import { asFailure } from "../../core/failure.ts";
import { DEFAULT_POLICY, type Policy } from "../../core/settings/defaults.ts";
import { readPolicy } from "../../host/settings/files.ts";
import type { Workspace } from "../workspace.ts";
import type { OnDamaged } from "./notes.ts";

/** Reads local state without ever failing. Each file that cannot be read becomes a line in `problems`. */
export class LenientReader {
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

  async policy(workspace: Workspace): Promise<Policy> {
    return await this.attempt(() => readPolicy(workspace)) ?? DEFAULT_POLICY;
  }
}
