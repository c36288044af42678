// Builds dist/: the scripts, their licence notices and the library's declarations. With --check it only compares.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import { bundleScripts, ENTRIES } from "./bundle-scripts.js";
import { declarations } from "./declarations.js";
import { packageNotices } from "./notices.js";
import { PAGE_ASSETS, pageAssets } from "./page-assets.js";

async function bundle() {
  const results = await bundleScripts();
  const scripts = new Map(results.map(({ outputFiles: [{ path, text }] }) => [relative(".", path), text]));
  const notices = packageNotices(results.map(({ metafile }) => metafile)) + readFileSync("wasm/NOTICES.txt", "utf8");
  return scripts.set("dist/NOTICES.txt", notices);
}

function stale(files) {
  const present = existsSync("dist") ? readdirSync("dist", { recursive: true }).map((name) => join("dist", name)) : [];
  return [
    ...present.filter((path) => statSync(path).isFile() && !files.has(path)),
    ...[...files.keys()].filter((path) => !existsSync(path) || readFileSync(path, "utf8") !== files.get(path)),
  ];
}

const isCheck = process.argv.includes("--check");
const assets = await pageAssets();
// The command embeds this module, so it is written first.
if (!isCheck) writeFileSync(PAGE_ASSETS, assets);
const files = new Map([...await bundle(), ...await declarations([ENTRIES.index, ENTRIES.core])]);
if (isCheck) {
  const paths = stale(new Map([[PAGE_ASSETS, assets], ...files]));
  if (paths.length > 0) {
    console.error(
      `What is built differs from the source in ${paths.length} files, ${paths[0]} first. Run scripts/bundle.`,
    );
    process.exitCode = 1;
  }
} else {
  rmSync("dist", { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}
