// Whether this checkout holds the source that a record speaks of.
import type { Source } from "../record/format.ts";
import { count, oneLine, shellWord, short } from "../text.ts";
import { type Finding, type SourceCheck, warning } from "./plan.ts";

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

/** A name after `--` unless it plainly is no option. */
const operand = (name: string): string => shellWord(name) === name ? name : `-- ${shellWord(name)}`;

const UNPUSHED = "it was never pushed, or was rewritten since. "
  + "Push it from the other machine and fetch again, or go on without it.";

function commitFinding(check: SourceCheck, origin: Source, here: SourceFacts): Finding | undefined {
  const commit = `commit ${short(origin.head ?? "")}`;
  const fetch = (flags = ""): string => `git fetch${flags}${here.remote ? ` ${operand(here.remote)}` : ""}`;
  const switching = isOtherBranch(origin, here) ? [`git switch ${operand(origin.branch!)}`] : [];
  const update = (code: string, message: string, actions: string[]): Finding => (
    { code, message, effect: "requires_source_update", actions }
  );
  switch (check.relation) {
    case "exact":
      return undefined;
    case "unknown":
      return here.ancestry === "cut"
        ? warning("source_unknown", `This shallow history cannot show how HEAD stands to ${commit}. Fetch deeper.`, [
          fetch(" --unshallow"),
        ])
        : warning("source_unknown", "The record or this checkout has no commit, so the source cannot be compared.");
    case "head_missing":
      return here.fetched
        ? update("head_missing", `A fetch did not bring ${commit}: ${UNPUSHED}`, [])
        : update("head_missing", `This clone lacks ${commit}.`, [fetch(), ...switching, "git pull --ff-only"]);
    case "branch_differs": {
      const where = here.branch === undefined ? "a detached HEAD" : here.branch;
      const gone = here.branchExists ? "" : ", which this clone does not have";
      const message = `The work is on the branch ${oneLine(origin.branch!)}${gone}; this checkout is on ${where}.`;
      const creating = here.integrated ? [] : [`git switch --create=${shellWord(origin.branch!)} ${origin.head}`];
      return update("branch_differs", message, here.branchExists ? switching : creating);
    }
    case "local_ahead":
      return warning("local_ahead", `HEAD has moved on since ${commit}: some of the Next Action may be done.`);
    case "local_behind":
      return update("local_behind", `HEAD is behind ${commit}.`, ["git pull --ff-only"]);
    case "diverged":
      return { code: "source_diverged", message: `HEAD and ${commit} have diverged.`, effect: "conflict" };
  }
}

export function sourceFindings(origin: Source, here: SourceFacts): Finding[] {
  const check = checkSource(origin, here);
  const found = [commitFinding(check, origin, here) ?? []].flat();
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
