// Whether this checkout holds the source that a record speaks of, and the git steps that would bring it there.
import type { Advice } from "../advice.ts";
import type { Source } from "../record/format.ts";
import { count, oneLine, short } from "../text.ts";
import { type Concern, type SourceCheck, warning } from "./plan.ts";

/** How this clone has the record's branch. */
export interface BranchFacts {
  isLocal: boolean;
  /** `git switch` would make it from the remote's branch of that name, with no doubt about which. */
  isGuessed: boolean;
  /** The remote's fetch settings leave it out, as in a single-branch clone. */
  isUnmapped: boolean;
  /** Its upstream is the remote's branch of the same name, or would be. */
  tracksItself: boolean;
  /** It is known to be behind the record's commit. */
  isBehind: boolean;
  /** The folder of another worktree that has it checked out. */
  worktree?: string;
}

function fetchBranch({ branch }: Source, { isUnmapped }: BranchFacts, remote?: string): Advice {
  return { do: "fetch", remote, branch: isUnmapped && remote ? branch : undefined };
}

/** A pull fails on a branch with no upstream, and may not bring the commit on one that follows another branch. */
const fastForward = ({ head }: Source, { tracksItself }: BranchFacts): Advice =>
  tracksItself ? { do: "pull" } : { do: "merge", commit: head! };

/** For a checkout that is on another branch. */
function switchBranch(origin: Source, facts: BranchFacts): Advice[] {
  const { isLocal, isGuessed, isBehind, worktree } = facts;
  const branch = origin.branch!;
  if (!isLocal && !isGuessed) return [{ do: "switch", branch, create_at: origin.head }];
  const going: Advice = worktree ? { do: "cd", folder: worktree } : { do: "switch", branch };
  return isBehind ? [going, fastForward(origin, facts)] : [going];
}

/** What the record's commit is to HEAD. `cut` is a shallow history that cannot show it. */
export type Ancestry = "no_commit" | "cut" | "missing" | "same" | "ancestor" | "descendant" | "neither";

export interface SourceFacts {
  branch?: string;
  head?: string;
  dirty: boolean;
  fingerprint?: string;
  ancestry: Ancestry;
  /** The commit's changes are in HEAD: merged, rebased or squashed. */
  integrated: boolean;
  /** The user has fetched since the record arrived, so a fetch alone would bring nothing. */
  fetched: boolean;
  /** The record's branch exists here or on a remote. */
  branchExists: boolean;
  branchHere: BranchFacts;
  /** Where its commits would have been pushed. */
  remote?: string;
}

const BY_ANCESTRY = {
  no_commit: "unknown",
  cut: "unknown",
  missing: "head_missing",
  same: "exact",
  ancestor: "local_ahead",
  descendant: "local_behind",
  neither: "diverged",
} as const;

const isOtherBranch = (origin: Source, here: SourceFacts): boolean => !!origin.branch && origin.branch !== here.branch;

export function checkSource(origin: Source, here: SourceFacts): SourceCheck {
  const byAncestry = BY_ANCESTRY[here.ancestry];
  const isComparable = byAncestry !== "unknown" && byAncestry !== "head_missing";
  const originDirty = origin.working_tree === "dirty";
  return {
    relation: isComparable && isOtherBranch(origin, here) ? "branch_differs" : byAncestry,
    expected_branch: origin.branch,
    expected_head: origin.head,
    local_branch: here.branch,
    local_head: here.head,
    origin_dirty: originDirty,
    origin_changed: origin.changed,
    origin_changed_total: origin.changed_total,
    local_dirty: here.dirty,
    same_uncommitted_work: originDirty && here.dirty && origin.fingerprint
      ? origin.fingerprint === here.fingerprint
      : undefined,
  };
}

const UNPUSHED = "it was never pushed, or was rewritten since. "
  + "Push it from the other machine and fetch again, or go on without it.";

function commitConcern(check: SourceCheck, origin: Source, here: SourceFacts): Concern | undefined {
  const commit = `commit ${short(origin.head ?? "")}`;
  const { remote, branchHere } = here;
  const reaching = isOtherBranch(origin, here) ? switchBranch(origin, branchHere) : [fastForward(origin, branchHere)];
  const update = (code: string, message: string, advice: Advice[]): Concern => (
    { code, message, effect: "requires_source_update", advice }
  );
  switch (check.relation) {
    case "exact":
      return undefined;
    case "unknown":
      return here.ancestry === "cut"
        ? warning("source_unknown", `This shallow history cannot show how HEAD stands to ${commit}. Fetch deeper.`, [
          { do: "fetch", remote, unshallow: true },
        ])
        : warning("source_unknown", "The record or this checkout has no commit, so the source cannot be compared.");
    case "head_missing":
      return here.fetched
        ? update("head_missing", `A fetch did not bring ${commit}: ${UNPUSHED}`, [])
        : update("head_missing", `This clone lacks ${commit}.`, [fetchBranch(origin, branchHere, remote), ...reaching]);
    case "branch_differs": {
      const where = here.branch === undefined ? "a detached HEAD" : here.branch;
      const gone = here.branchExists ? "" : ", which this clone does not have";
      const message = `The work is on the branch ${oneLine(origin.branch!)}${gone}; this checkout is on ${where}.`;
      return update("branch_differs", message, here.integrated && !here.branchExists ? [] : reaching);
    }
    case "local_ahead":
      return warning("local_ahead", `HEAD has moved on since ${commit}: some of the Next Action may be done.`);
    case "local_behind":
      return update("local_behind", `HEAD is behind ${commit}.`, reaching);
    case "diverged":
      return { code: "source_diverged", message: `HEAD and ${commit} have diverged.`, effect: "conflict" };
  }
}

export function sourceConcerns(origin: Source, here: SourceFacts): Concern[] {
  const check = checkSource(origin, here);
  const found = [commitConcern(check, origin, here) ?? []].flat();
  if (here.integrated && found.some(({ effect }) => effect !== "ready_with_warnings")) {
    found.push(warning("source_integrated", "That commit's changes are already in HEAD: merged, rebased or squashed."));
  }
  if (check.same_uncommitted_work) return found;
  if (check.origin_dirty) {
    const files = count(origin.changed_total, "uncommitted file");
    found.push(warning("source_incomplete", `The origin had ${files}, which a record does not carry.`));
  }
  if (here.dirty) found.push(warning("local_dirty", "This working tree has uncommitted changes of its own."));
  return found;
}

/** Amends the concerns when code waits with the record, since taking it is then the way to its commit and its files. */
export function withCode(concerns: Concern[], take: Advice | undefined): Concern[] {
  if (!take) return concerns;
  const waits = "The code that was carried with it is waiting, and is not in this checkout.";
  const others = concerns.filter(({ code }) => code !== "source_incomplete").map((concern) => {
    if (concern.effect !== "requires_source_update") return concern;
    const message = concern.code === "head_missing" ? "This clone lacks the record's commit." : concern.message;
    return { ...concern, message, advice: [take] };
  });
  return [...others, warning("code_waiting", waits, [take])];
}
