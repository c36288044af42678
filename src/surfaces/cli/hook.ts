// The entry of dist/chunks/hook.js, which holds only what the hooks of agents need.
import { captureSessionCommand as session } from "../../features/hooks/run-hook.ts";
import type { Invocation } from "../../host/invocation.ts";
import { runAlone } from "./perform.ts";

/** `payload` is standard input, if the caller has read that already. */
export function runCommandLine(argv: string[], payload?: Promise<string>): Promise<number> {
  const withPayload = (invocation: Invocation): Invocation =>
    payload ? { ...invocation, terminal: { ...invocation.terminal, input: () => payload } } : invocation;
  const operation: typeof session = {
    ...session,
    run: (input, invocation) => session.run(input, withPayload(invocation)),
  };
  return runAlone(operation, argv);
}
