// Where the tests keep their repositories. In memory they take a sixth less processor time, and never wait for a disk.
import { accessSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const MEMORY = "/dev/shm";
const LEAST_FREE_BYTES = 2 * 2 ** 30;

/**
 * Undefined when `TMPDIR` names a place, or when memory will not do: a container's is often small and runs no script.
 */
export function folderInMemory() {
  if (process.env.TMPDIR) return undefined;
  try {
    const { bavail, bsize } = statfsSync(MEMORY);
    if (bavail * bsize < LEAST_FREE_BYTES) return undefined;
    const folder = mkdtempSync(join(MEMORY, "majordomus-"));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    writeFileSync(join(folder, "script"), "", { mode: 0o755 });
    accessSync(join(folder, "script"), constants.X_OK);
    return folder;
  } catch {
    return undefined;
  }
}
