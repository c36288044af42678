// The entry of dist/chunks/hook.js, which holds only what the hooks of agents need.
import { captureSessionCommand as session } from "../../features/hooks/run-hook.ts";
import type { Environment } from "../../host/environment.ts";
import { runAlone } from "./perform.ts";

/** `payload` is standard input, if the caller has read that already. */
export function runCommandLine(argv: string[], payload?: Promise<string>): Promise<number> {
  const withPayload = (env: Environment): Environment =>
    payload ? { ...env, terminal: { ...env.terminal, input: () => payload } } : env;
  const operation: typeof session = { ...session, run: (input, env) => session.run(input, withPayload(env)) };
  return runAlone(operation, argv);
}
