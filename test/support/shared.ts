import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Reference material kept beside the checkout: vectors, schemas and a second writer of the format. */
export const sharedPath = (...parts) => join(ROOT, "..", "shared", ...parts);
export const hasShared = existsSync(sharedPath("tools"));
export const importShared = (name) => import(pathToFileURL(sharedPath("tools", name)).href);

/** `test`, or its skipping form when the reference material is not there. */
export const withShared = (test) => hasShared ? test : test.skip;
