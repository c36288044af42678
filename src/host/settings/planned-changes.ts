// The changes that an install or uninstall will make. All are worked out before any is made, so a refusal changes
// nothing.
import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { NOT_UTF8 } from "../../core/text.ts";
import { homeDirectory, withTilde } from "../environment.ts";
import { ifPresent, isWritable, replaceFile, sizeOf, writing } from "../files.ts";
import type { Repository } from "../git/repository.ts";
import type { Variables } from "../git/variables.ts";

export const SettingsChange = v.object({
  /** A file, relative to the checkout or under `~`, or a key of git's config. */
  target: v.string(),
  action: v.picklist(["created", "updated", "removed"]),
  what: v.array(v.string()),
});
export type SettingsChange = v.InferOutput<typeof SettingsChange>;

const MOST_BYTES = 4 * 1024 * 1024;

/** Gives undefined to remove the file. */
type Rewrite = (text: string | undefined) => string | undefined;

interface Edit {
  path: string;
  before?: string;
  after?: string;
  what: string[];
  rewrites: Rewrite[];
}

/** `a`, `a/b`, `a/b/c`. */
const wayTo = (file: string): string[] => file.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));

const isLink = (path: string): boolean => ifPresent(() => lstatSync(path).isSymbolicLink()) ?? false;

const badLink = (name: string, cause = "is a link to nothing"): Failure =>
  new Failure("declined", "agent_settings_linked", `${name} ${cause}. Put the real thing in its place first.`);

/** Refuses a file that could not be written back as it is. */
function readSettings(path: string, name: string): string | undefined {
  const refuse = (cause: string): Failure => new Failure("declined", "agent_settings_invalid", `${name} ${cause}`);
  if ((sizeOf(path) ?? 0) > MOST_BYTES) throw refuse("is over 4 MiB. Make it smaller first.");
  const bytes = ifPresent(() => readFileSync(path));
  if (bytes && !isUtf8(bytes)) throw refuse(`cannot be edited: ${NOT_UTF8}. Mend it first.`);
  return bytes?.toString();
}

/** A file is named relative to the checkout, or by its absolute path if it is the user's own. */
export class Changes {
  readonly #top: string;
  readonly #variables: Variables;
  readonly #tracked: Set<string>;
  /** The checkout is another than the one in which the command runs. */
  readonly #isElsewhere: boolean;
  readonly #edits = new Map<string, Edit>();
  #steps: { change: SettingsChange; make: () => unknown }[] = [];

  private constructor(top: string, variables: Variables, tracked: string[] = [], isElsewhere = false) {
    this.#isElsewhere = isElsewhere;
    this.#top = top;
    this.#variables = variables;
    this.#tracked = new Set(tracked);
  }

  /** `top` may be another worktree of the clone. */
  static async in(clone: Repository & { variables: Variables }, top = clone.top): Promise<Changes> {
    const listed = await clone.git.text(["-C", top, "ls-files", "-z", "--", ".*", "opencode.json"]);
    return new Changes(top, clone.variables, listed.split("\0"), top !== clone.top);
  }

  static inHome(variables: Variables): Changes {
    return new Changes(homeDirectory(variables), variables);
  }

  isTracked(file: string): boolean {
    return wayTo(file).some((part) => this.#tracked.has(part));
  }

  #shown(file: string): string {
    return withTilde(this.#isElsewhere ? join(this.#top, file) : file, this.#variables);
  }

  /**
   * A link is written through, unless it came with the clone and leads out of it: then the repository chose the file.
   */
  #locate(file: string): string {
    if (isAbsolute(file)) {
      if (isLink(file) && !existsSync(file)) throw badLink(this.#shown(file));
      return isLink(file) ? realpathSync(file) : file;
    }
    let path = this.#top;
    for (const part of wayTo(file)) {
      path = join(path, part.split("/").at(-1)!);
      if (!isLink(path)) continue;
      if (!existsSync(path)) throw badLink(part);
      path = realpathSync(path);
      const escapes = /^(\.\.|\.git)$/.test(relative(this.#top, path).split(sep)[0]);
      if (escapes && this.#tracked.has(part)) {
        throw badLink(part, "is a committed link that leads out of the working tree");
      }
    }
    return path;
  }

  #open(file: string): Edit {
    const path = this.#locate(file);
    const before = readSettings(path, this.#shown(file));
    return { path, before, after: before, what: [], rewrites: [] };
  }

  /** False if that changes nothing. */
  edit(file: string, what: string, change: Rewrite): boolean {
    const edit = this.#edits.get(file) ?? this.#open(file);
    // A linked file is emptied, since something else may lead to it too.
    const isLinked = edit.path !== resolve(this.#top, file) && edit.before !== undefined;
    const rewrite: Rewrite = (text) => change(text) ?? (isLinked ? /\.jsonc?$/.test(file) ? "{}\n" : "" : undefined);
    const after = rewrite(edit.after);
    if (after === edit.after) return false;
    if (!isWritable(edit.path)) {
      throw new Failure("declined", "agent_settings_read_only", `${this.#shown(file)} is read-only. Make it writable.`);
    }
    this.#edits.set(file, { ...edit, after, what: [...edit.what, what], rewrites: [...edit.rewrites, rewrite] });
    return true;
  }

  willExist(file: string): boolean {
    return this.#edits.has(file) ? this.#edits.get(file)!.after !== undefined : existsSync(resolve(this.#top, file));
  }

  /**
   * A change to something other than a file. It is made before the files, which may rely on it. If `make` gives false,
   * nothing came of it.
   */
  step(change: SettingsChange, make: () => unknown): void {
    this.#steps.push({ change, make });
  }

  list(): SettingsChange[] {
    const files = [...this.#edits].map(([file, { before, after, what }]): SettingsChange => ({
      target: this.#shown(file),
      action: after === undefined ? "removed" : before === undefined ? "created" : "updated",
      what,
    }));
    return [...files, ...this.#steps.map(({ change }) => change)];
  }

  #remove(path: string): void {
    rmSync(path, { force: true });
    const isSpare = (folder: string): boolean =>
      folder.startsWith(this.#top + sep) && !isLink(folder) && readdirSync(folder).length === 0;
    for (let folder = dirname(path); isSpare(folder); folder = dirname(folder)) rmdirSync(folder);
  }

  async make(): Promise<void> {
    for (const step of this.#steps) {
      if (await step.make() === false) this.#steps = this.#steps.filter((other) => other !== step);
    }
    for (const [file, { path, rewrites }] of this.#edits) {
      // The file is read again, since its agent may have saved a setting meanwhile.
      const after = rewrites.reduce((text, rewrite) => rewrite(text), readSettings(path, this.#shown(file)));
      if (after === undefined) writing(path, () => this.#remove(path));
      else replaceFile(path, after, ifPresent(() => statSync(path).mode & 0o777) ?? 0o644);
    }
  }
}

/** Makes them in order, unless this is a dry run, and lists them. */
export async function makeAll(planned: Changes[], isDryRun = false): Promise<SettingsChange[]> {
  if (!isDryRun) { for (const changes of planned) await changes.make(); }
  return planned.flatMap((changes) => changes.list());
}
