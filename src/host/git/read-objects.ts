import { Buffer } from "node:buffer";
import type { Git, GitOptions } from "./git.ts";

/** The content of each object, by any name that git knows it by. Undefined for one that is missing. */
export async function readObjects(git: Git, names: string[], options?: GitOptions): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const output = await git.bytes(["cat-file", "--batch=%(objectsize)"], {
    ...options,
    input: Buffer.from(`${names.join("\n")}\n`, "latin1"),
  });
  let at = 0;
  return names.map(() => {
    const end = output.indexOf(10, at);
    const size = Number(output.toString("latin1", at, end));
    at = end + 1;
    if (Number.isNaN(size)) return undefined;
    at += size + 1;
    return output.subarray(end + 1, at - 1);
  });
}
