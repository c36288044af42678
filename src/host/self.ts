// How to run this very program again, as a hook does, or in a process that outlives the one that started it.
import { spawn } from "node:child_process";
import { basename, parse } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { EXIT } from "../core/failure.ts";
import { DENO_PERMISSIONS, DENO_VERSION } from "./deno.ts";
import type { Variables } from "./git/variables.ts";

/** The command's script in dist. Node starts CommonJS sooner, and Deno compiles only a module. */
export const ENTRIES = { deno: "majordomus.js", node: "majordomus.cjs" };
export const ENTRY: string = DENO_VERSION ? ENTRIES.deno : ENTRIES.node;

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The program and arguments that run this very program, however it was installed or imported. */
export function selfCommand(): string[] {
  const { execPath, execArgv, versions } = process;
  // This module is src/host/self.ts, or part of a script in dist or in dist/chunks.
  const isSource = import.meta.url.endsWith(".ts");
  const built = `${/\/chunks\/[^/]+$/.test(import.meta.url) ? "../" : ""}${ENTRY}`;
  const entry = (): string => beside(isSource ? "../main.ts" : built);
  if (!versions.deno) return [execPath, ...isSource ? execArgv : [], entry()];
  const isCompiled = !/^deno/i.test(basename(execPath));
  if (isCompiled) return [execPath];
  const config = isSource ? `--config=${beside("../../deno.json")}` : "--no-config";
  return [execPath, "run", ...DENO_PERMISSIONS, config, entry()];
}

/** Deno 1 ends even a detached child when it exits, so there a shell has to let go of it. */
export function detachedCommand(command: string[], platform: string, deno: string | undefined): string[] {
  if (!deno?.startsWith("1.")) return command;
  if (platform === "win32") return ["cmd.exe", "/d", "/c", "start", "", "/b", ...command];
  return ["/bin/sh", "-c", "trap '' HUP; \"$@\" &", "sh", ...command];
}

/** Resolves once it has been started, or has failed to start. */
export async function startInBackground(args: string[], folder: string, variables: Variables): Promise<void> {
  const command = [...selfCommand(), ...args];
  const [program, ...rest] = detachedCommand(command, process.platform, DENO_VERSION);
  const child = spawn(program, rest, {
    cwd: folder,
    env: variables,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  await new Promise((done) => child.on("error", done).on(program === command[0] ? "spawn" : "exit", done));
  child.unref();
}

/** Runs a command of this program with nobody to answer it, and ends it if it takes too long. */
export function runSelf(
  args: string[],
  folder: string,
  variables: Variables,
  limitMs: number,
): Promise<{ status: number; stdout: string; wasStopped: boolean }> {
  const [program, ...rest] = [...selfCommand(), ...args];
  const child = spawn(program, rest, {
    cwd: folder,
    env: variables,
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
  });
  let stdout = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => stdout += text);
  return new Promise((resolve) => {
    const end = (status: number | null, wasStopped = false): void => {
      clearTimeout(limit);
      resolve({ status: status ?? -1, stdout, wasStopped });
    };
    const limit = setTimeout(() => {
      // One that is stuck on a disk may not end even now, and must not hold this process.
      child.kill();
      child.stdout.destroy();
      child.unref();
      end(null, true);
    }, limitMs);
    child.on("error", () => end(null)).on("close", (status) => end(status));
  });
}

export const endProcess = (): never => process.exit(EXIT.declined);

/** Whether `work` ends in time, well or badly. If it does not, it is still going on. */
export function endsWithin(limitMs: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const limit = setTimeout(resolve, limitMs, false);
    work.catch(() => {}).then(() => {
      clearTimeout(limit);
      resolve(true);
    });
  });
}

/** For a process that stays for hours with nobody watching it. */
export function becomeResident(): void {
  // Windows removes no folder that is a process's own, and no system unmounts one.
  process.chdir(parse(process.execPath).root);
  // A fault in a callback at worst leaves its step hanging, and steps have a time limit.
  process.removeAllListeners("uncaughtException").on("uncaughtException", () => {});
}

/** Ends the whole process if `work` takes too long, because nobody is watching a background process. */
export async function withTimeLimit<T>(limitMs: number, work: () => Promise<T>): Promise<T> {
  const limit = setTimeout(endProcess, limitMs);
  try {
    return await work();
  } finally {
    clearTimeout(limit);
  }
}
