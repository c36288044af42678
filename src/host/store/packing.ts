// Each commit of a store writes its whole flat tree again. Packed, all but one of those shrink to a few bytes.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commitAt, type Repository } from "../git/repository.ts";

const MOST_LOOSE_COMMITS = 16;

/** Packs the loose objects that `tip` reaches, once there are many. Failing to costs only disk space. */
export async function packIfDue({ git, commonDirectory }: Repository, tip: string): Promise<void> {
  const objects = join(commonDirectory, "objects");
  const old = await commitAt(git, `${tip}~${MOST_LOOSE_COMMITS}`);
  if (!old || !existsSync(join(objects, old.slice(0, 2), old.slice(2)))) return;
  const flags = ["--revs", "--unpacked", "--incremental", "--non-empty", "--delta-base-offset", "--missing=allow-any"];
  await git.attempt(["pack-objects", "-q", ...flags, join(objects, "pack", "pack")], { input: `${tip}\n` });
  await git.attempt(["prune-packed", "-q"]);
}
