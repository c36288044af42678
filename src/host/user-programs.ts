// Runs the programs that the user has chosen: their editor, their coding agent, and the command that checks a task.
import { spawn, spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { homeDirectory } from "./environment.ts";
import type { GitConfig } from "./git/config.ts";
import type { Variables } from "./git/variables.ts";
import type { Invocation } from "./invocation.ts";

/** The setting is a command for `sh`. Windows has none on its PATH, but git runs an alias in the one that it brings. */
export const editorCommand = (editor: string, path: string, platform: string): string[] =>
  platform === "win32"
    ? ["git", "-c", `alias.majordomus-edit=!${editor}`, "majordomus-edit", path]
    : ["/bin/sh", "-c", `${editor} ${path}`];

/**
 * Opens the editor that git would on `path`, and says whether it ended well.
 * The path is relative to `folder` and goes through a shell, so it holds only letters, digits and `._/-`.
 */
export async function openEditor(
  variables: Variables,
  config: GitConfig,
  folder: string,
  path: string,
): Promise<boolean> {
  const { GIT_EDITOR, VISUAL, EDITOR } = variables;
  const editor = GIT_EDITOR || config.get("core.editor") || VISUAL || EDITOR
    || (process.platform === "win32" ? "notepad" : "vi");
  const [program, ...args] = editorCommand(editor, path, process.platform);
  const child = spawn(program, args, { cwd: folder, env: variables, stdio: "inherit" });
  return await new Promise((done) => child.on("error", () => done(false)).on("exit", (status) => done(status === 0)));
}

/**
 * Runs a command line that the user typed, in the folder where they typed it, and gives its exit status.
 * What it prints goes beside our result, never into it.
 */
export function runVerifyCommand(command: string, { directory, variables, terminal }: Invocation): Promise<number> {
  const child = spawn(command, { shell: true, cwd: directory, env: variables, stdio: ["ignore", "pipe", "pipe"] });
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", terminal.notice);
  return new Promise((done) => child.on("error", () => done(-1)).on("close", (status) => done(status ?? -1)));
}

/** Has an agent's own program change its settings. False if that is not installed, or fails. */
export function runAgentProgram(program: string, args: string[], variables: Variables): boolean {
  const home = homeDirectory(variables);
  // Its installer puts it in ~/.local/bin, which not every shell has on its PATH.
  const env = { ...variables, PATH: [variables.PATH ?? [], join(home, ".local", "bin")].flat().join(delimiter) };
  return spawnSync(program, args, { cwd: home, env, stdio: "ignore", timeout: 30_000, windowsHide: true }).status === 0;
}
