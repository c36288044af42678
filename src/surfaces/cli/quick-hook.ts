// The hooks that mostly have nothing to do: the one after each tool call, and a user's in any folder. This is part of
// majordomus.js itself, so that such a call loads no other script.
import process from "node:process";
import { MOST_HOOK_INPUT_BYTES } from "../../agents/provider.ts";
import { isElsewhere } from "../../features/hooks/is-elsewhere.ts";
import { isIdle } from "../../features/hooks/is-idle.ts";
import { withPlainNames } from "../../host/git/variables.ts";
import { processTerminal } from "../../host/streams.ts";

/** `argv` is `capture session --provider NAME --event EVENT`, perhaps with `--if-set-up`. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const terminal = processTerminal();
  const payload = terminal.interactive ? Promise.resolve("") : terminal.input(MOST_HOOK_INPUT_BYTES);
  const variables = withPlainNames(process.env, process.platform);
  const [named, event, isUsers, text] = [argv[3], argv[5], argv.length > 6, await payload.catch(() => "")];
  if (event === "turn" && isIdle(named, text, variables, Date.now())) return 0;
  if (isUsers && isElsewhere(named, text, variables)) return 0;
  return (await import("./hook.ts")).runCommandLine(argv, payload);
}
