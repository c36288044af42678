// Prepares the code that goes beside a new record: choose the files, refuse what must not go, and pack the rest.
import {
  isAtOrUnder,
  MOST_PAYLOAD_BYTES,
  overCount,
  overLimit,
  shownPath,
  type Sized,
} from "../../core/carry/limits.ts";
import { isSubmodule } from "../../core/carry/take-files.ts";
import type { CarriedCode } from "../../core/codec/content.ts";
import { Failure } from "../../core/failure.ts";
import type { Problem } from "../../core/handover/problems.ts";
import { listOutgoing } from "../../host/carry/outgoing.ts";
import { digestOf, packPayload } from "../../host/carry/payload.ts";
import { screenOutgoing } from "../../host/carry/screen.ts";
import { type CodeState, commitState, measure } from "../../host/carry/state-commit.ts";
import type { Change } from "../../host/git/status.ts";
import { sharedRemotes } from "../../workspace/store/destination.ts";
import { surroundingsOf, type Workspace } from "../../workspace/workspace.ts";
import { type CodeCarried, secretInCode, tooLargeToCarry, tooManyToCarry } from "./results.ts";

export interface PackedCode {
  result: CodeCarried;
  /** Absent when everything is committed and pushed. */
  packed?: { state: string; payload: Uint8Array; code: CarriedCode };
}

interface CarryOptions {
  /** For each `--exclude`, the paths from the top that it may mean. */
  typed: string[][];
  /** The paths that an earlier `--exclude` named. Unlike typed ones, they need not match a change. */
  remembered: string[];
  /** The states that this branch's work goes on from. */
  held: CodeState[];
  leftFor?: string;
  /** The keys to encrypt it to, when its record is private. */
  readers?: string[];
}

const MOST_SECRETS = 20;

function sizeProblems(items: Sized[]): Problem[] {
  const over = overLimit(items.map(({ path, bytes }) => ({ path: shownPath(path), bytes })));
  return over ? [{ code: "code_too_large", message: tooLargeToCarry(over.total, over.largest) }] : [];
}

function splitByExclusion(
  changes: Change[],
  { typed, remembered }: CarryOptions,
): { going: Change[]; leftOut: Change[] } {
  const isUnder = (folder: string, { path }: Change): boolean => folder === "" || isAtOrUnder(shownPath(path), folder);
  if (typed.some((meanings) => !meanings.some((folder) => changes.some((change) => isUnder(folder, change))))) {
    const message = "A path given to --exclude has no uncommitted change, so nothing was published. "
      + "Name a file or folder that git status lists. Unpushed commits always go whole.";
    throw new Failure("usage", "exclude_unmatched", message);
  }
  const excluded = [...typed.flat(), ...remembered];
  const isExcluded = (change: Change): boolean => excluded.some((folder) => isUnder(folder, change));
  // Of a submodule, only a staged change of its commit can go.
  const isInside = ({ isRepository, head, index }: Change): boolean =>
    !!isRepository && head === index && (!head || isSubmodule(head));
  return {
    going: changes.filter((change) => !isExcluded(change) && !isInside(change)),
    leftOut: changes.filter(isExcluded),
  };
}

/** It writes nothing but unreferenced objects. */
export async function packCode(
  workspace: Workspace,
  options: CarryOptions,
): Promise<PackedCode | { problems: Problem[] }> {
  const { config, git, branch } = workspace;
  const { head, changes } = await workspace.changes.statusNow("none");
  if (head !== workspace.head) throw new Failure("internal", "busy", "HEAD moved meanwhile. Run the command again.");
  const { going, leftOut } = splitByExclusion(changes, options);
  const fullest = overCount(going.map(({ path }) => shownPath(path)));
  if (fullest) return { problems: [{ code: "code_too_large", message: tooManyToCarry(going.length, fullest) }] };
  const files = measure(git, going, config.isOn("core.filemode", true));
  const onDisk = sizeProblems(files);
  if (onDisk.length > 0) return { problems: onDisk };

  const { state, staging, entries } = await commitState(
    git,
    head,
    files,
    leftOut.map(({ path }) => path),
    options.held,
  );
  const outgoing = await listOutgoing(workspace, state, sharedRemotes(workspace, options.leftFor));
  const inCommits = sizeProblems(outgoing.versions);
  if (inCommits.length > 0) return { problems: inCommits };
  const amount = { files: files.length, commits: outgoing.commits.length - 2 };
  const staying = (why: CodeCarried["stayed"][number]["why"], found: { path: string }[]): CodeCarried["stayed"] =>
    [...new Set(found.map(({ path }) => shownPath(path)))].map((path) => ({ path, why }));
  const stayed = [
    ...workspace.rebasedFrom ? [{ path: branch!, why: "rebase" } as const] : [],
    ...staying("excluded", leftOut),
    ...staying("repository", changes.filter(({ isRepository }) => isRepository)),
    ...staying("unmerged", going.filter(({ isUnmerged }) => isUnmerged)),
  ];
  if (amount.files + amount.commits === 0) return { result: { ...amount, stayed } };

  const [{ secrets, pointers }, payload] = await Promise.all([
    screenOutgoing(git, outgoing, surroundingsOf(workspace)),
    packPayload(workspace, state, outgoing.bases).then(async (plain) =>
      options.readers ? (await import("../../core/privacy/age.ts")).encrypt(plain, options.readers) : plain
    ),
  ]);
  if (payload.length > MOST_PAYLOAD_BYTES) {
    return { problems: sizeProblems([{ path: "the commits themselves", bytes: payload.length }]) };
  }
  const isCommitted = (commit?: string): boolean => commit !== state && commit !== staging;
  const inWorkingTree = new Set([...entries.values()].map((entry) => entry.slice(7)));
  const problems = secrets.slice(0, MOST_SECRETS).map(({ oid = "", commit, ...hit }) => ({
    code: "continuity.secret",
    message: secretInCode(
      isCommitted(commit) ? { ...hit, commit } : { ...hit, isStaged: commit === staging && !inWorkingTree.has(oid) },
    ),
  }));
  if (problems.length > 0) return { problems };
  stayed.push(...staying("lfs", pointers.filter(({ commit }) => isCommitted(commit))));
  return {
    result: { ...amount, stayed },
    packed: { state, payload, code: { digest: digestOf(payload), ...amount } },
  };
}
