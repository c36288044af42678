// Each commit of a store writes its whole flat tree again. Packed, all but one of those shrink to a few bytes.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../git/repository.ts";
import { describeCommit } from "./commits.ts";

/**
 * Packs the loose objects that `tip` reaches, once `counted` ends a long run of loose commits. For a new commit that is
 * its parent, which git has described already. Failing to pack costs only disk space.
 */
export async function packIfDue(repository: Repository, tip: string, counted: string | undefined): Promise<void> {
  const { git, commonDirectory } = repository;
  const objects = join(commonDirectory, "objects");
  const old = counted && (await describeCommit(repository, counted)).old;
  if (!old || !existsSync(join(objects, old.slice(0, 2), old.slice(2)))) return;
  const flags = ["--revs", "--unpacked", "--incremental", "--non-empty", "--delta-base-offset", "--missing=allow-any"];
  await git.attempt(["pack-objects", "-q", ...flags, join(objects, "pack", "pack")], { input: `${tip}\n` });
  await git.attempt(["prune-packed", "-q"]);
}
