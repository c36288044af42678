// The changes that an install or uninstall will make. All are worked out before any is made, so a refusal changes
// nothing.
import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { ifPresent, readText, replaceFile, writing } from "../files.ts";
import type { Repository } from "../git/repository.ts";

export const SettingsChange = v.object({
  /** A file, relative to the checkout or under `~`, or a key of git's config. */
  target: v.string(),
  action: v.picklist(["created", "updated", "removed"]),
  what: v.array(v.string()),
});
export type SettingsChange = v.InferOutput<typeof SettingsChange>;

const MOST_BYTES = 4 * 1024 * 1024;

interface Edit {
  path: string;
  before?: string;
  after?: string;
  what: string[];
}

/** `a`, `a/b`, `a/b/c`. */
const wayTo = (file: string): string[] => file.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));

export class Changes {
  readonly #top: string;
  readonly #tracked: Set<string>;
  readonly #edits = new Map<string, Edit>();
  readonly #steps: { change: SettingsChange; make: () => unknown }[] = [];

  private constructor(top: string, tracked: string[]) {
    this.#top = top;
    this.#tracked = new Set(tracked);
  }

  static async in({ git, top }: Repository): Promise<Changes> {
    return new Changes(top, (await git.text(["ls-files", "-z", "--", ".*", "opencode.json"])).split("\0"));
  }

  isTracked(file: string): boolean {
    return wayTo(file).some((part) => this.#tracked.has(part));
  }

  /**
   * A link is written through, unless it came with the clone and leads out of it: then the repository chose the file.
   */
  #locate(file: string): string {
    let path = this.#top;
    for (const part of wayTo(file)) {
      path = join(path, part.split("/").at(-1)!);
      if (!ifPresent(() => lstatSync(path).isSymbolicLink())) continue;
      const target = existsSync(path) ? realpathSync(path) : undefined;
      const escapes = target && /^(\.\.|\.git)$/.test(relative(this.#top, target).split(sep)[0]);
      if (!target || escapes && this.#tracked.has(part)) {
        const cause = target ? "is a committed link that leads out of the working tree" : "is a link to nothing";
        throw new Failure(
          "declined",
          "agent_settings_linked",
          `${part} ${cause}. Put the real thing in its place first.`,
        );
      }
      path = target;
    }
    return path;
  }

  #open(file: string): Edit {
    const path = this.#locate(file);
    if ((ifPresent(() => statSync(path).size) ?? 0) > MOST_BYTES) {
      throw new Failure("declined", "agent_settings_invalid", `${file} is over 4 MiB. Make it smaller first.`);
    }
    const before = readText(path);
    return { path, before, after: before, what: [] };
  }

  /** `change` gives undefined to remove the file. */
  edit(file: string, what: string, change: (text: string | undefined) => string | undefined): void {
    const edit = this.#edits.get(file) ?? this.#open(file);
    // A linked file is emptied, since something else may lead to it too.
    const isLinked = edit.path !== join(this.#top, file) && edit.before !== undefined;
    const after = change(edit.after) ?? (isLinked ? file.endsWith(".json") ? "{}\n" : "" : undefined);
    if (after !== edit.after) this.#edits.set(file, { ...edit, after, what: [...edit.what, what] });
  }

  /** A change to something other than a file of the checkout. It is made before the files, which may rely on it. */
  step(change: SettingsChange, make: () => unknown): void {
    this.#steps.push({ change, make });
  }

  list(): SettingsChange[] {
    const files = [...this.#edits].map(([target, { before, after, what }]): SettingsChange => (
      { target, action: after === undefined ? "removed" : before === undefined ? "created" : "updated", what }
    ));
    return [...files, ...this.#steps.map(({ change }) => change)];
  }

  #remove(path: string): void {
    rmSync(path);
    for (let folder = dirname(path); readdirSync(folder).length === 0; folder = dirname(folder)) rmdirSync(folder);
  }

  async make(): Promise<void> {
    for (const { make } of this.#steps) await make();
    for (const { path, after } of this.#edits.values()) {
      if (after === undefined) writing(path, () => this.#remove(path));
      else replaceFile(path, after, ifPresent(() => statSync(path).mode & 0o777) ?? 0o644);
    }
  }
}
