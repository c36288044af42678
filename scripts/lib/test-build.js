// Bundles each test file for Node, which reads no TypeScript. A loader would add half a second to every file.
import { build, transform } from "esbuild";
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
    onLoad({ filter: /\.[jt]s$/ }, async ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!source.includes("import.meta")) return null;
      const define = {
        "import.meta.url": JSON.stringify(pathToFileURL(path).href),
        "import.meta.filename": JSON.stringify(path),
        "import.meta.dirname": JSON.stringify(dirname(path)),
      };
      const { code } = await transform(source, { loader: "ts", define, sourcefile: path, sourcemap: "inline" });
      return { contents: code };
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
