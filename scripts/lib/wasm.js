import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import process from "node:process";
import { CRATE_TABLES, crateTables } from "./crate-tables.js";
import { notice } from "./notices.js";

const GENERATED = "src/core/crypto/crate.generated.ts";
const CRATE = resolve("wasm");
const TOOLS = join(homedir(), ".cache", "majordomus-tools");
const [RUST, BINDGEN] = [join(TOOLS, "rust"), join(TOOLS, "wasm-bindgen")];
const CARGO_HOME = process.env.CARGO_HOME ?? join(homedir(), ".cargo");

/** A rebuild is the same byte for byte only with these very tools. */
const PACKAGES = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0", "wasm-pack=0.14.0", "binaryen=121"];
const BINDGEN_VERSION = /^wasm-bindgen = "=(.+)"/m.exec(readFileSync(join(CRATE, "Cargo.toml"), "utf8"))[1];

/** fiat-crypto's field arithmetic is machine-proved, and in WebAssembly it is the faster of dalek's two. */
const CODE_FLAGS = ["-Ctarget-feature=+simd128", "--cfg=curve25519_dalek_backend=\"fiat\""];

const PATH = [join(RUST, "bin"), join(BINDGEN, "bin"), process.env.PATH].join(delimiter);

function run([program, ...args], variables = {}) {
  const env = { ...process.env, PATH, ...variables };
  const { status, error } = spawnSync(program, args, { cwd: CRATE, env, stdio: "inherit" });
  if (status === 0) return;
  console.error(error ? `${program} could not be started. Install it and put it on your PATH.` : `${program} failed.`);
  process.exit(1);
}

const reports = (program, version) =>
  spawnSync(program, ["--version"], { encoding: "utf8" }).stdout?.split(/\s/).includes(version);

const SOURCES = join(CARGO_HOME, "registry", "src");
const registries = () => readdirSync(SOURCES).map((name) => join(SOURCES, name));

function installTools() {
  const programs = [["rustc", "1.96.0"], ["wasm-pack", "0.14.0"], ["wasm-opt", "121"]];
  if (!programs.every(([name, version]) => reports(join(RUST, "bin", name), version))) {
    run(["micromamba", "create", "--yes", "--quiet", "--prefix", RUST, "--channel", "conda-forge", ...PACKAGES]);
  }
  if (!reports(join(BINDGEN, "bin", "wasm-bindgen"), BINDGEN_VERSION)) {
    // Unoptimised, it builds in a fraction of the time and writes the same bytes.
    const flags = ["--version", BINDGEN_VERSION, "--bin", "wasm-bindgen", "--root", BINDGEN, "--debug", "--force"];
    run(["cargo", "install", "wasm-bindgen-cli", ...flags], { CARGO_PROFILE_DEV_DEBUG: "0" });
  }
}

/** wasm-pack's bindings and the module as one source file, so that no runtime has to find and read a second one. */
function build() {
  run(["cargo", "fetch", "--locked"]);
  const remapped = [`${CRATE}=wasm`, ...registries().map((registry) => `${registry}=crates`)];
  const flags = [...CODE_FLAGS, ...remapped.map((pair) => `--remap-path-prefix=${pair}`)];
  const output = ["--out-dir", "target/pkg", "--out-name", "crate", "--no-pack", "--no-typescript"];
  run([
    "wasm-pack",
    "--quiet",
    "build",
    "--release",
    "--target",
    "web",
    "--mode",
    "no-install",
    ...output,
    "--",
    "--locked",
  ], {
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  });
  const built = (name) => readFileSync(join(CRATE, "target", "pkg", name));
  return [
    "// Generated from wasm/ by scripts/wasm. Do not edit.\n// deno-lint-ignore-file\n// @ts-nocheck",
    built("crate.js").toString().trim(),
    `export const MODULE_BASE64: string = "${built("crate_bg.wasm").toString("base64")}";\n`,
  ].join("\n");
}

/** For each crate that is linked into the module. */
function crateNotices() {
  const tree =
    "tree --locked --target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none --format {p}|{l}";
  const env = { ...process.env, PATH, CARGO_ENCODED_RUSTFLAGS: CODE_FLAGS.join("\x1f") };
  const listed = execFileSync("cargo", tree.split(" "), { cwd: CRATE, env, encoding: "utf8" });
  const crates = [...new Set(listed.replaceAll(" (*)", "").trim().split("\n").slice(1))].sort();
  return crates.map((row) => {
    const [, name, version, license] = /^(\S+) v(\S+)\|(.*)/.exec(row);
    const folder = registries().map((registry) => join(registry, `${name}-${version}`)).find(existsSync);
    return notice(folder, { name, version, license });
  }).join("");
}

const isCheck = process.argv.includes("--check");

/** Writes a generated file, or with --check fails when the committed one differs. */
function settle(path, text) {
  if (!isCheck) return writeFileSync(path, text);
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  console.error(`${path} differs from what its source builds. Run scripts/wasm.`);
  process.exitCode = 1;
}

settle(CRATE_TABLES, crateTables());
installTools();
if (isCheck) {
  run(["cargo", "fmt", "--check"]);
  run(["cargo", "clippy", "--locked", "--all-targets", "--quiet", "--", "--deny", "warnings"]);
  run(["cargo", "test", "--locked", "--quiet", "--lib"]);
}
settle(GENERATED, build());
settle("wasm/NOTICES.txt", crateNotices());
