// A cache's file with a checksum. One that is damaged, or was written for something else, counts as absent.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { replaceIfPossible } from "./files.ts";

const CHECKSUM_BYTES = 20;

/** It guards against accident and not against design, and megabytes are summed at each start, so the quicker hash will do. */
const checksumOf = (context: string, content: Buffer): Buffer =>
  createHash("sha1").update(context).update(content).digest();

/** `context` says what the content holds for, and has to be the same as when it was written. */
export function readChecked(path: string, context: string): Buffer | undefined {
  try {
    const file = readFileSync(path);
    const content = file.subarray(CHECKSUM_BYTES);
    return checksumOf(context, content).equals(file.subarray(0, CHECKSUM_BYTES)) ? content : undefined;
  } catch {
    return undefined;
  }
}

export const writeChecked = (path: string, context: string, content: Buffer): void =>
  replaceIfPossible(path, Buffer.concat([checksumOf(context, content), content]));
