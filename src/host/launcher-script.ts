// Writes the launcher for the program that is running now, and tries it as a hook would.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { VERSION } from "../core/version.ts";
import { PLATFORM, userDataDirectory } from "./environment.ts";
import { readText, replaceFile } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { launcherText, versionFolderOf } from "./launcher-text.ts";
import { launcherCommand, launcherPath, programAt, programOnPath } from "./launcher.ts";
import { ENTRIES, ENTRY, selfCommand } from "./self.ts";

/** Where npx, pnpm dlx, bunx and Deno keep a package for as long as it suits them. */
const CACHED = /[\\/](_npx|dlx[^\\/]*|bunx-[^\\/]*|\.cache|Caches)[\\/]/;

/** The scripts of the command in `folder`. The entries are last, so that a copy never lacks what they load. */
const scriptsIn = (folder: string): string[] => [
  ...readdirSync(join(folder, "chunks")).map((name) => join("chunks", name)),
  ...Object.values(ENTRIES),
];

/** The entry may be the same from one version to the next, so every script is compared. */
const isCopied = (from: string, to: string): boolean =>
  scriptsIn(from).every((name) => readText(join(from, name)) === readText(join(to, name)));

/** Each script is replaced whole, and only libraries are shared between them, so a hook may start meanwhile. */
function keepCopy(from: string, to: string): void {
  const scripts = scriptsIn(from);
  replaceFile(join(to, "package.json"), "{ \"type\": \"module\" }\n", 0o644);
  for (const name of scripts) replaceFile(join(to, name), readFileSync(join(from, name)), 0o644);
  for (const name of scriptsIn(to)) {
    if (!scripts.includes(name)) rmSync(join(to, name), { force: true });
  }
}

/**
 * The writing that would bring the launcher up to date, or undefined when it is. `notices` is for `launcherText`. In a
 * hurry, a launcher with the right text is taken to have the right copy too.
 */
export function launcherUpdate(
  variables: Variables,
  notices: Record<string, string>,
  isHurried = false,
): (() => void) | undefined {
  const path = launcherPath(variables);
  const self = selfCommand();
  const entry = self.at(-1)!;
  const kept = join(userDataDirectory(variables), "program", ENTRY);
  const isCached = basename(entry) === ENTRY && CACHED.test(entry);
  const goesWithRuntime = basename(entry) === ENTRY && entry.startsWith(versionFolderOf(self[0]) ?? "\0");
  const text = launcherText(isCached ? self.with(-1, kept) : self, goesWithRuntime ? kept : undefined, notices);
  const isWritten = programAt(path) && readText(path) === text;
  const needsCopy = (isCached || goesWithRuntime) && !(isWritten && isHurried)
    && !isCopied(dirname(entry), dirname(kept));
  if (isWritten && !needsCopy) return undefined;
  return () => {
    if (needsCopy) keepCopy(dirname(entry), dirname(kept));
    replaceFile(path, text, 0o755);
  };
}

/** Which program a hook finds: this release, another one, or none. One that is only on the PATH is not run. */
export function programOfHooks(variables: Variables): "this" | "other" | "none" {
  const launcher = programAt(launcherPath(variables));
  if (!launcher) return programOnPath("majordomus", variables) ? "this" : "none";
  const [program, ...args] = launcherCommand(launcher, PLATFORM);
  const found = spawnSync(program, [...args, "--version"], { env: variables, encoding: "utf8", timeout: 10_000 });
  if (found.status !== 0) return "none";
  return found.stdout.trim() === `majordomus ${VERSION}` ? "this" : "other";
}
