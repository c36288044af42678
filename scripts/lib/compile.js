import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { DENO_PERMISSIONS_TO_SERVE } from "../../src/host/deno.ts";
import { condaPrograms } from "./conda.js";

const ROOT = join(import.meta.dirname, "..", "..");

/** The last Deno that can be its own runtime. Later ones download `denort`. */
const SELF_CONTAINED = "deno=1.41.0";

const output = resolve(process.argv[2]);
// Away from package.json, or Deno would embed all of node_modules.
const folder = mkdtempSync(join(tmpdir(), "majordomus-compile-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
cpSync(join(ROOT, "dist"), folder, { recursive: true });
mkdirSync(dirname(output), { recursive: true });

function compile(deno, variables) {
  const args = [
    "compile",
    "--no-config",
    "--no-check",
    ...DENO_PERMISSIONS_TO_SERVE,
    "--output",
    output,
    "majordomus.js",
  ];
  const options = { cwd: folder, env: { ...process.env, NO_COLOR: "1", ...variables }, encoding: "utf8" };
  const { status, stderr } = spawnSync(deno, args, options);
  if (status !== 0) return stderr.trim();
  chmodSync(output, 0o755);
  console.log(`Compiled ${output} with ${/^deno \S+/.exec(spawnSync(deno, ["--version"], options).stdout)}.`);
}

let fault = compile(join(ROOT, "node_modules", ".bin", "deno"));
if (fault?.includes("denort")) {
  console.error(`The current Deno could not download its runtime, so ${SELF_CONTAINED} from conda-forge is used.`);
  const deno = join(condaPrograms(SELF_CONTAINED), "deno");
  fault = compile(deno, { DENORT_BIN: deno });
}
if (fault !== undefined) {
  console.error(fault);
  process.exitCode = 1;
}
