// Runs the programs that the user has chosen: their editor, and the command that checks a task.
import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";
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
