// Bundles each test file for Node, which reads no TypeScript. A loader would add half a second to every file.
import { build } from "esbuild";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

/** Inside the checkout, where Node finds the packages, and apart from any other run's. */
const FOLDER = `build/tests-${process.pid}`;
process.on("exit", () => rmSync(FOLDER, { recursive: true, force: true }));

/** A module still finds the files beside its source. */
const keepLocations = {
  name: "keep-locations",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.[jt]s$/ }, ({ path }) => {
      const location = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
      const contents = readFileSync(path, "utf8")
        .replace(/\bimport\.meta\.(url|filename|dirname)\b/g, (_, member) => JSON.stringify(location[member]));
      return { contents, loader: "default" };
    }),
};

/** Gives the path of the bundle. */
export async function buildTest(file) {
  const outfile = join(FOLDER, file.replace(/\.ts$/, ".js"));
  await build({
    entryPoints: [file],
    outfile,
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
    target: "node20",
    sourcemap: true,
    sourcesContent: false,
    plugins: [keepLocations],
    logLevel: "silent",
  });
  return outfile;
}
