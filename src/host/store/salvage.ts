// Clears a damaged store away, and finds the records that survive it among git's objects.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { admit } from "../../core/record/admission.ts";
import { recordPath, type StoredRecord } from "../../core/record/format.ts";
import { readBlobs, type TreeFile } from "../admission/blobs.ts";
import type { Repository } from "../git/repository.ts";
import type { Damage } from "./damage.ts";

/** Removing the blank files loses nothing. It is needed, since git does not write an object whose file is there. */
export async function clearDamage({ git, commonDirectory }: Repository, { refs, files }: Damage): Promise<void> {
  for (const path of [...files, ...refs.map((ref) => join(commonDirectory, ref))]) rmSync(path, { force: true });
  // An older value may be left among the packed refs.
  for (const ref of refs) await git.attempt(["update-ref", "--no-deref", "-d", ref]);
  // The reader and the remembered answers may still know objects and refs that are gone.
  git.close();
  git.forget();
}

/** Every blob that no ref reaches and that is admitted as a record of this repository. */
export async function strandedRecords(
  { git }: Repository,
  identity: string,
): Promise<{ file: TreeFile; stored: StoredRecord }[]> {
  // Git fails for any other fault of the repository too, and still lists what it found.
  const { stdout } = await git.attempt([
    "fsck",
    "--connectivity-only",
    "--unreachable",
    "--no-reflogs",
    "--no-progress",
  ]);
  const blobs = [...stdout.toString().matchAll(/^unreachable blob (\w+)/gm)].map(([, oid]) => ({
    mode: "100644",
    oid,
    path: "",
  }));
  const found = [];
  for await (const { file, bytes } of readBlobs(git, blobs)) {
    const id = bytes && /"id": ?"([0-9a-f]{32})"/.exec(new TextDecoder().decode(bytes.subarray(0, 64)))?.[1];
    const admission = id && await admit({ path: recordPath(id), bytes }, { repository: identity });
    if (admission && "stored" in admission) found.push({ file: { ...file, path: recordPath(id) }, ...admission });
  }
  return found;
}
