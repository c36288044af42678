// A checkout's uncommitted work, with the index told apart from the working tree. Paths are latin1.
import { ABSENT, type Entry } from "../../core/carry/take-files.ts";
import type { Git, GitOptions } from "../git/git.ts";
import { NO_HOOKS } from "../store/code-refs.ts";

export const entryOf = (mode: string, oid: string): Entry => mode === "000000" ? ABSENT : `${mode} ${oid}`;

export interface Change {
  path: string;
  head: Entry;
  /** For a path in conflict, HEAD's. */
  index: Entry;
  /** The working tree's mode, `000000` when it is gone. Git reports none for a path that it does not track. */
  mode?: string;
  isUnmerged?: boolean;
  /** A nested repository, or a submodule with work of its own. */
  isRepository?: boolean;
}

export async function readStatus(
  git: Git,
  submodules: "none" | "dirty",
): Promise<{ head?: string; changes: Change[] }> {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all", "--no-renames"];
  const output = await git.bytes([...NO_HOOKS, "status", ...flags, `--ignore-submodules=${submodules}`]);
  const found = new Map<string, Change>();
  let head: string | undefined;
  for (const row of output.toString("latin1").split("\0")) {
    const words = row.split(" ");
    const add = (from: number, change: Partial<Change>): void => {
      const path = words.slice(from).join(" ").replace(/\/$/, "");
      found.set(path, { path, head: ABSENT, index: ABSENT, ...found.get(path), ...change });
    };
    head ??= /^# branch\.oid (\w+)$/.exec(row)?.[1];
    if (words[0] === "1") {
      const [before, index] = [entryOf(words[3], words[6]), entryOf(words[4], words[7])];
      // A path that is only marked to be added has an empty file in the index, which stands for nothing.
      const isMarked = words[1][0] === "." && before !== index;
      add(8, {
        head: before,
        index: isMarked ? before : index,
        mode: words[5],
        isRepository: /^S.*[CMU]/.test(words[2]),
      });
    }
    if (words[0] === "u") {
      const ours = entryOf(words[4], words[8]);
      add(10, { head: ours, index: ours, mode: words[6], isUnmerged: true });
    }
    if (words[0] === "?") add(1, { mode: undefined, isRepository: row.endsWith("/") });
  }
  return { head, changes: [...found.values()].filter(({ path }) => !path.startsWith(".ai/local/")) };
}

/** By path, the entries of `from` and of `to` where two trees differ. */
export async function treeChanges(
  git: Git,
  from: string,
  to: string,
  options?: GitOptions,
): Promise<Map<string, [Entry, Entry]>> {
  const found = new Map<string, [Entry, Entry]>();
  if (from === to) return found;
  const flags = ["-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=none"];
  const rows = (await git.bytes(["diff-tree", ...flags, from, to, "--"], options)).toString("latin1").split("\0");
  for (let at = 0; at + 1 < rows.length; at += 2) {
    const [oldMode, newMode, oldId, newId] = rows[at].slice(1).split(" ");
    found.set(rows[at + 1], [entryOf(oldMode, oldId), entryOf(newMode, newId)]);
  }
  return found;
}
