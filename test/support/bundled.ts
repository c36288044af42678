import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./shared.ts";
import { temporaryFolder } from "./world.ts";

/** A module of src, bundled as dist is, and so using the worker and the libraries of dist. */
export async function importBundled(source) {
  const { bundleScript } = await import("../../scripts/lib/bundle-scripts.js");
  const file = join(temporaryFolder(), "bundled.mjs");
  const chunks = pathToFileURL(join(ROOT, "dist", "chunks")).href;
  const { outputFiles } = await bundleScript(join(ROOT, source), file, chunks);
  writeFileSync(file, outputFiles[0].text);
  return import(pathToFileURL(file).href);
}
