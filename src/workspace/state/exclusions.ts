// The paths that `--exclude` keeps out of carried code until the next `--carry`. They are saved for the checkout, since an
// untracked file stays through a switch of branch, and for the branch, since a stash can take it to another worktree.
import * as v from "valibot";
import { plainLines } from "../../core/text.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { namesOfBranch, type Workspace } from "../workspace.ts";
import { changeCheckoutCode, exclusionsUnknown, readCheckoutCode } from "./code.ts";

export const EXCLUSIONS = "excluded.json";

const Saved = v.pipe(v.string(), v.parseJson(), v.array(v.object({ branch: v.string(), path: v.string() })));
type Exclusion = v.InferOutput<typeof Saved>[number];

function readFile(state: StateDirectory): Exclusion[] {
  const { success, output } = v.safeParse(Saved, plainLines(state.read(EXCLUSIONS) ?? "[]"));
  if (success) return output;
  throw exclusionsUnknown(state.pathOf(EXCLUSIONS));
}

function writeFile(state: StateDirectory, all: Exclusion[]): void {
  if (all.length > 0 || state.has(EXCLUSIONS)) state.replace(EXCLUSIONS, `${JSON.stringify(all, null, 2)}\n`);
}

export function readExclusions(workspace: Workspace): string[] {
  const ofBranch = readFile(workspace.state).filter(({ branch }) => namesOfBranch(workspace).includes(branch));
  return [...new Set([...readCheckoutCode(workspace).excluded, ...ofBranch.map(({ path }) => path)])];
}

/** The caller holds the `continuity` lock. */
export function saveExclusions(workspace: Workspace, paths: string[]): void {
  const excluded = [...new Set(paths)];
  changeCheckoutCode(workspace, () => ({ excluded }));
  const others = readFile(workspace.state).filter(({ branch }) => !namesOfBranch(workspace).includes(branch));
  writeFile(workspace.state, [...others, ...excluded.map((path) => ({ branch: workspace.stateKey, path }))]);
}

/** Adds those that a sandboxed worktree saved in its own folder. */
export function moveExclusions(from: StateDirectory, home: StateDirectory): void {
  const held = readFile(home);
  const isHeld = ({ branch, path }: Exclusion): boolean =>
    held.some((one) => one.branch === branch && one.path === path);
  writeFile(home, [...held, ...readFile(from).filter((one) => !isHeld(one))]);
}
