// Writes the launcher for the program that is running now, and tries it as a hook would.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shellWord } from "../core/text.ts";
import { VERSION } from "../core/version.ts";
import { PLATFORM } from "./environment.ts";
import { readText, replaceFile } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { launcherCommand, launcherPath, programAt, programOnPath } from "./launcher.ts";
import { selfCommand } from "./self.ts";

const ENTRY = "majordomus.js";

/** Where npx, pnpm dlx, bunx and Deno keep a package for as long as it suits them. */
const CACHED = /[\\/](_npx|dlx[^\\/]*|bunx-[^\\/]*|\.cache|Caches)[\\/]/;

/** The scripts of the command in `folder`. The entry is last, so that a copy of it never lacks what it loads. */
const scriptsIn = (folder: string): string[] => [
  ...readdirSync(join(folder, "chunks")).map((name) => join("chunks", name)),
  ENTRY,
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

function script([program, ...args]: string[]): string {
  return `#!/bin/sh
# Written by \`majordomus capture install\`. The hooks of coding agents run the program through this file.
if [ -e ${shellWord(args.at(-1) ?? program)} ]; then
  program=${shellWord(program)}
  [ -x "$program" ] || program=${shellWord(basename(program))}
  exec ${["\"$program\"", ...args.map(shellWord)].join(" ")} "$@"
fi
program=$(command -v majordomus) && ! [ "$program" -ef "$0" ] && exec "$program" "$@"
echo "majordomus is no longer where it was. Install it again. Then majordomus doctor says how to renew the hooks." >&2
exit 127
`;
}

/** The writing that would bring the launcher up to date, or undefined when it is. */
export function launcherUpdate(variables: Variables): (() => void) | undefined {
  const path = launcherPath(variables);
  const self = selfCommand();
  const entry = self.at(-1)!;
  const kept = join(path, "..", "..", "program", ENTRY);
  const isCached = basename(entry) === ENTRY && CACHED.test(entry);
  const text = script(isCached ? self.with(-1, kept) : self);
  const needsCopy = isCached && !isCopied(dirname(entry), dirname(kept));
  if (!needsCopy && programAt(path) && readText(path) === text) return undefined;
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
