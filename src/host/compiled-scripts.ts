// Runs the scripts of dist/chunks on Node from V8's compiled code, which is kept in the user's cache folder. Compiling is
// otherwise a large part of every command. Deno keeps such a cache by itself. Node has one only from version 22, which
// learns from a script's first run alone, and one script here serves many commands.
import { Buffer } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { readChecked, writeChecked } from "./checked-file.ts";
import { userCacheDirectory } from "./environment.ts";

/** scripts/lib/bundle-scripts.js puts a script's code between these, as one function in ASCII. A digest of it follows the first. */
export const CODE_BEGINS = "/*code ";
export const CODE_ENDS = "/*end of code*/";

type Code = (require: NodeRequire, url: string, load: (name: string) => Promise<unknown>) => Promise<unknown>;

/** V8 compiles a function at its first call, and runs differ, so this many add to what is kept. */
const LEARNING_RUNS = 4;

/** A process that stays, as the watcher does, may be killed before it exits. */
const KEPT_AFTER_MS = 5000;

/** Each of these has compiled code of its own, since loading that of all commands would take longer. */
const PURPOSES = /^(leave|arrive|status|sync|done|search|start|turn|end|auto-sync|verify)$/;

interface Kept {
  runs: number;
  compiled: Buffer;
}

/** The file has the runs in one byte, and then V8's data. V8 checks neither that nor the source, so `version` must. */
function readKept(path: string, version: string): Kept | undefined {
  const file = readChecked(path, version);
  // Under sudo the home may be another user's, whose code must not run.
  const isOwn = file && statSync(path, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0);
  return isOwn ? { runs: file[0], compiled: file.subarray(1) } : undefined;
}

const keep = (path: string, version: string, { runs, compiled }: Kept): void =>
  writeChecked(path, version, Buffer.concat([Buffer.of(runs), compiled]));

function onceAtEnd(work: () => void): void {
  const timer = setTimeout(() => {
    process.off("exit", work);
    work();
  }, KEPT_AFTER_MS);
  timer.unref();
  process.once("exit", work);
}

function run(name: string, entry: string): Promise<unknown> {
  const url = new URL(`chunks/${name}.js`, entry);
  const filename = fileURLToPath(url);
  const text = readFileSync(filename, "latin1");
  const begins = text.indexOf(CODE_BEGINS);
  if (begins < 0) return import(url.href);
  const source = text.slice(begins, text.lastIndexOf(CODE_ENDS));
  const version = `${process.version} ${process.arch} ${source.slice(0, source.indexOf("*/"))}`;
  const purpose = process.argv.slice(2).find((word) => PURPOSES.test(word)) ?? "other";
  const path = join(userCacheDirectory(process.env), `${name}-${purpose}`);
  const kept = readKept(path, version);
  const script = new Script(source, { filename, cachedData: kept?.compiled });
  const runs = kept && !script.cachedDataRejected ? kept.runs : 0;
  if (runs < LEARNING_RUNS) {
    onceAtEnd(() => keep(path, version, { runs: runs + 1, compiled: script.createCachedData() }));
  }
  return (script.runInThisContext() as Code)(createRequire(url), url.href, (other) => loadCompiled(other, entry));
}

const loaded = new Map<string, Promise<unknown>>();

/** What the script of this name exports. `entry` is the URL of a script in dist. */
export function loadCompiled(name: string, entry: string): Promise<unknown> {
  if (!loaded.has(name)) loaded.set(name, Promise.resolve().then(() => run(name, entry)));
  return loaded.get(name)!;
}
