import { captureSessionCommand as session } from "../../features/hooks/run-hook.ts";
import type { Environment } from "../../host/environment.ts";
import { runAlone } from "./perform.ts";

/** `payload` is standard input, where that has been read already. */
export function runCommandLine(argv: string[], payload?: Promise<string>): Promise<number> {
  const given = (env: Environment): Environment =>
    payload ? { ...env, terminal: { ...env.terminal, input: () => payload } } : env;
  const operation: typeof session = { ...session, run: (input, env) => session.run(input, given(env)) };
  return runAlone(operation, argv);
}
