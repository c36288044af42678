// A payload as a remote holds it: the one file of a commit, since hosts and hooks expect a ref to name a commit.
import { Buffer } from "node:buffer";
import { MOST_PAYLOAD_BYTES } from "../../core/carry/limits.ts";
import type { Git } from "../git/git.ts";
import { readObjects } from "../git/read-objects.ts";
import { NO_HOOKS, PAYLOAD_FILE } from "../store/code-refs.ts";
import { FLUSHED } from "../store/refs.ts";
import { describeObjects, IMPORT_END, importedCommit, latin1 } from "./objects.ts";

export function commitPayload(git: Git, payload: Uint8Array): Promise<string> {
  const commit = importedCommit(2, "Carried code\n", [], [`M 100644 :1 ${PAYLOAD_FILE}\n`]);
  const input = Buffer.concat([
    latin1(`blob\nmark :1\ndata ${payload.length}\n`),
    payload,
    latin1(`\n${commit}${IMPORT_END}`),
  ]);
  // A payload does not compress again.
  return git.text([...NO_HOOKS, ...FLUSHED, "-c", "core.compression=0", "fast-import", "--quiet"], { input });
}

/** Undefined when the commit holds no payload, or one that is too large to be one. */
export async function committedPayload(git: Git, commit: string): Promise<Uint8Array | undefined> {
  const name = `${commit}:${PAYLOAD_FILE}`;
  const [{ type, bytes }] = await describeObjects(git, [name]);
  return type === "blob" && bytes <= MOST_PAYLOAD_BYTES ? (await readObjects(git, [name]))[0] : undefined;
}
