// Git commands that reach a remote. With nobody at a terminal they never prompt, and a stall ends them.
import process from "node:process";
import { collect, type Git, type GitOptions, type GitResult } from "./git.ts";
import { whatGitSaid } from "./words.ts";

export class Unreachable extends Error {
  override readonly name = "Unreachable";
}

export interface NetworkOptions extends GitOptions {
  /** A person can answer a prompt, and stop a stall. */
  interactive: boolean;
  /** How long git may stay silent. */
  silentSeconds?: number;
}

const NO_PROMPTS = { GIT_TERMINAL_PROMPT: "0", SSH_ASKPASS_REQUIRE: "never", GCM_INTERACTIVE: "never" };

/** Throws `Unreachable` on a stall. Any other outcome is the caller's to judge. */
export async function reach(git: Git, args: string[], options: NetworkOptions): Promise<GitResult> {
  const { interactive, silentSeconds, input } = options;
  const variables = { ...!interactive && NO_PROMPTS, ...options.variables };
  const child = git.spawn(args, { variables, detached: !interactive });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = (): void => {
    try {
      // The whole group, so that ssh or a hook goes too.
      process.kill(interactive || process.platform === "win32" ? child.pid! : -child.pid!, "SIGTERM");
    } catch {
      // It has just ended.
    }
  };
  const stalled = new Promise<never>((_, reject) => {
    const wait = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        stop();
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
        child.unref();
        const remedy = "Set majordomus.timeout in git's config to wait longer.";
        reject(new Unreachable(`Nothing came for ${silentSeconds} seconds. ${remedy}`));
      }, silentSeconds! * 1000);
    };
    if (silentSeconds === undefined) return;
    for (const stream of [child.stdout, child.stderr]) stream.on("data", wait);
    wait();
  });
  process.on("exit", stop);
  try {
    return await Promise.race([collect(child, input), stalled]);
  } finally {
    clearTimeout(timer);
    process.off("exit", stop);
  }
}

/** Standard output. Any failure means that the remote could not be reached. */
export async function reached(git: Git, args: string[], options: NetworkOptions): Promise<string> {
  const { status, stdout, stderr } = await reach(git, args, options);
  if (status !== 0) throw new Unreachable(whatGitSaid(stderr) || "Git gave no reason.");
  return stdout.toString();
}
