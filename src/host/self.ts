import { basename } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { DENO_PERMISSIONS } from "./deno-permissions.ts";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The program and arguments that run this very program, however it was installed or imported. */
export function selfCommand(): string[] {
  const { execPath, execArgv, versions } = process;
  // This module is src/host/self.ts, or part of a script in dist or in dist/chunks.
  const isSource = import.meta.url.endsWith(".ts");
  const built = /\/chunks\/[^/]+$/.test(import.meta.url) ? "../majordomus.js" : "majordomus.js";
  const entry = (): string => beside(isSource ? "../main.ts" : built);
  if (!versions.deno) return [execPath, ...isSource ? execArgv : [], entry()];
  const isCompiled = !/^deno/i.test(basename(execPath));
  if (isCompiled) return [execPath];
  const config = isSource ? `--config=${beside("../../deno.json")}` : "--no-config";
  return [execPath, "run", ...DENO_PERMISSIONS, config, entry()];
}
