// The ref that carries the store on a remote. Some hosts accept only branches, so it may be one.
import { Failure } from "../../core/failure.ts";
import type { Git } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { STORE_REF, tipOf } from "./refs.ts";
import { holdsOtherFiles } from "./tree.ts";

/** The carriers in order of precedence, ending with the default. Records go to the first, and come from all. */
export async function carriersAmong(git: Git, ...named: (string | undefined)[]): Promise<string[]> {
  const refs = [...new Set([...named.filter((ref): ref is string => !!ref), STORE_REF])];
  for (const ref of refs.filter((ref) => ref !== STORE_REF)) {
    // A tag cannot be moved without force.
    if (/^refs\/(?!tags\/)/.test(ref) && await git.optional(["check-ref-format", ref]) !== undefined) continue;
    const message =
      "The carrier (--ref, majordomus.ref or ref:) must be a full ref name and no tag, such as refs/heads/continuity.";
    throw new Failure("usage", "ref_invalid", message);
  }
  return refs;
}

/** False too when this clone lacks the commit, and so cannot tell. */
async function isWork(repository: Repository, commit: string | undefined): Promise<boolean> {
  if (commit === undefined) return false;
  const hasTree = await repository.git.optional(["cat-file", "-e", `${commit}^{tree}`]) !== undefined;
  return hasTree && await holdsOtherFiles(repository, commit)
    || await repository.git.optional(["merge-base", commit, "HEAD"]) !== undefined;
}

/** Whether the carrier, there or here, is someone's work: a mistyped name must not get a commit. */
export async function isWorkBranch(repository: Repository, ref: string, remoteTip?: string): Promise<boolean> {
  return ref !== STORE_REF && await isWork(repository, remoteTip ?? await tipOf(repository, ref));
}
