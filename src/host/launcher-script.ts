// Writes the launcher for the program that is running now.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shellWord } from "../core/text.ts";
import { readText, replaceFile } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { launcherPath, programAt } from "./launcher.ts";
import { selfCommand } from "./self.ts";

const ENTRY = "majordomus.js";

/** Where npx, pnpm dlx, bunx and Deno keep a package for as long as it suits them. */
const CACHED = /[\\/](_npx|dlx[^\\/]*|bunx-[^\\/]*|\.cache|Caches)[\\/]/;

/** Chunks are named by their content, so a hook that starts meanwhile finds the old program or the new. */
function keepCopy(from: string, to: string): void {
  const chunks = readdirSync(join(from, "chunks"));
  replaceFile(join(to, "package.json"), "{ \"type\": \"module\" }\n", 0o644);
  for (const name of [...chunks.map((chunk) => join("chunks", chunk)), ENTRY]) {
    replaceFile(join(to, name), readFileSync(join(from, name)), 0o644);
  }
  for (const name of readdirSync(join(to, "chunks"))) {
    if (!chunks.includes(name)) rmSync(join(to, "chunks", name), { force: true });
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
echo "majordomus is no longer where it was. Install it, then run: majordomus capture install" >&2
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
  const needsCopy = isCached && readText(entry) !== readText(kept);
  if (!needsCopy && programAt(path) && readText(path) === text) return undefined;
  return () => {
    if (needsCopy) keepCopy(dirname(entry), dirname(kept));
    replaceFile(path, text, 0o755);
  };
}
