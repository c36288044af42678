// The hook that an agent runs after each tool call. It is part of majordomus.js itself, so that a call with nothing to
// do loads no other script.
import process from "node:process";
import { MOST_HOOK_INPUT_BYTES } from "../../agents/provider.ts";
import { isIdle } from "../../features/hooks/is-idle.ts";
import { withPlainNames } from "../../host/git/variables.ts";
import { readHookInput } from "../../host/streams.ts";

/** `argv` is `capture session --provider NAME --event turn`, perhaps with `--if-set-up`. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const payload = readHookInput(MOST_HOOK_INPUT_BYTES);
  const variables = withPlainNames(process.env, process.platform);
  if (isIdle(argv[3], await payload.catch(() => ""), variables, Date.now())) return 0;
  return (await import("./hook.ts")).runCommandLine(argv, payload);
}
