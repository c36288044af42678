// What decides the line ends of a machine's files: its git's settings, and what is staged.
import type { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { shortDigest } from "../digest.ts";
import { configOf, type GitConfig } from "./config.ts";
import type { Git } from "./git.ts";
import { commonDirectoryOf } from "./worktrees.ts";

export const autocrlfOf = (config: GitConfig): "true" | "input" | undefined =>
  config.isOn("core.autocrlf") ? "true" : config.get("core.autocrlf")?.toLowerCase() === "input" ? "input" : undefined;

/** The rows about line ends in a file of attributes. Git passes over one that it cannot read. */
function rulesIn(file: string): string[] {
  try {
    return readFileSync(file, "latin1").split(/\r?\n/).filter((row) => /^[^#].*\b(text|eol|crlf|binary)\b/.test(row));
  } catch {
    return [];
  }
}

/** Equal for two clones whose git treats the line ends of the same files alike. */
export async function lineEndSettings(git: Git): Promise<string> {
  const config = await configOf(git);
  const home = git.variable("HOME") ?? "";
  const users = config.get("core.attributesfile")?.replace(/^~(?=\/)/, () => home)
    ?? join(git.variable("XDG_CONFIG_HOME") || join(home, ".config"), "git/attributes");
  const rules = [resolve(git.directory, users), join(commonDirectoryOf(git.directory), "info/attributes")].map(rulesIn);
  const native = process.platform === "win32" ? "crlf" : "lf";
  const eol = /^(cr)?lf$/.exec(config.get("core.eol")?.toLowerCase() ?? "")?.[0] ?? native;
  return shortDigest(JSON.stringify([autocrlfOf(config) ?? eol, rules]), 8);
}

const BLOBS_AT_ONCE = 2000;

const isCrlfText = (blob?: Buffer): boolean => !!blob?.includes("\r\n") && !/\0|\r(?!\n)/.test(blob.toString("latin1"));

/**
 * The paths whose `staged` blob is text with CRLF. Where git only guesses that a file is text, it leaves such a one
 * alone. `hash-object` reads no index, so it cannot know.
 */
export async function stagedWithCrlf(git: Git, files: { path: string; staged: string }[]): Promise<string[]> {
  const found: string[] = [];
  for (let at = 0; at < files.length; at += BLOBS_AT_ONCE) {
    const batch = files.slice(at, at + BLOBS_AT_ONCE);
    const blobs = await git.objects.contentsOf(batch.map(({ staged }) => staged));
    found.push(...batch.filter((_, index) => isCrlfText(blobs[index])).map(({ path }) => path));
  }
  return found;
}
