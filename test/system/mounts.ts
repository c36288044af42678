// Mounts that only the namespace of scripts/test-git sees.
import { execFileSync } from "node:child_process";
import { readlinkSync } from "node:fs";
import process from "node:process";

const outer = process.env.OUTER_MOUNTS;
if (!outer || outer === readlinkSync("/proc/self/ns/mnt")) throw new Error("Run this through scripts/test-git.");

/** Runs `work` while something is mounted at `path`. */
export async function mounted(args, path, work) {
  execFileSync("mount", [...args, path]);
  try {
    return await work();
  } finally {
    execFileSync("umount", ["--lazy", path]);
  }
}

export const readOnly = (path, work) => mounted(["--bind", "-o", "ro", path], path, work);
