// Runs the scripts of dist/chunks on Node from V8's compiled code, which is kept in the user's cache folder. Compiling is
// otherwise a large part of every command. Deno keeps such a cache by itself. Node has one only from version 22, which
// learns from a script's first run alone, and one script here serves many commands.
import { Buffer } from "node:buffer";
import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { readChecked, writeChecked } from "./checked-file.ts";
import { isOwnPath, userCacheDirectory } from "./environment.ts";
import { exists } from "./files.ts";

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

/** What is to be kept at the end. */
const lessons: (() => void)[] = [];

function keepLessons(): void {
  for (const keep of lessons.splice(0)) keep();
}

/** Undefined where nothing can be kept. */
function openFolder(): string | undefined {
  const folder = userCacheDirectory(process.env);
  if (!folder) return undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch {
    return undefined;
  }
  process.once("exit", keepLessons);
  setTimeout(keepLessons, KEPT_AFTER_MS).unref();
  // Whoever can write there chooses the code that runs.
  return isOwnPath(folder) ? folder : undefined;
}

let cache: { folder?: string } | undefined;

/** A file has the number of runs in one byte, and then V8's data. V8 checks neither that nor the source. */
function compile(name: string, source: string, filename: string): Script {
  const { folder } = cache ??= { folder: openFolder() };
  if (!folder) return new Script(source, { filename });
  const purpose = process.argv.slice(2).find((word) => PURPOSES.test(word)) ?? "other";
  const path = join(folder, `${name}-${purpose}`);
  const version = `${process.version} ${process.arch} ${source.slice(0, source.indexOf("*/"))}`;
  const kept = readChecked(path, version);
  const script = new Script(source, { filename, cachedData: kept?.subarray(1) });
  const runs = kept && !script.cachedDataRejected ? kept[0] : 0;
  const keep = (): void => {
    // An uninstall removes the folder.
    if (exists(folder)) writeChecked(path, version, Buffer.concat([Buffer.of(runs + 1), script.createCachedData()]));
  };
  if (runs < LEARNING_RUNS) lessons.push(keep);
  return script;
}

function run(name: string, entry: string): Promise<unknown> {
  const url = new URL(`chunks/${name}.js`, entry);
  const filename = fileURLToPath(url);
  const text = readFileSync(filename, "latin1");
  const begins = text.indexOf(CODE_BEGINS);
  if (begins < 0) return import(url.href);
  const code: Code = compile(name, text.slice(begins, text.lastIndexOf(CODE_ENDS)), filename).runInThisContext();
  return code(createRequire(url), url.href, (other) => loadCompiled(other, entry));
}

const loaded = new Map<string, Promise<unknown>>();

/** What the script of this name exports. `entry` is the URL of a script in dist. */
export function loadCompiled(name: string, entry: string): Promise<unknown> {
  if (!loaded.has(name)) loaded.set(name, Promise.resolve().then(() => run(name, entry)));
  return loaded.get(name)!;
}
