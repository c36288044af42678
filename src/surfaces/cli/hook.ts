// The entry of dist/chunks/hook.js, which holds only what the hooks of agents need.
import { captureSessionCommand as session } from "../../features/hooks/run-hook.ts";
import type { Invocation } from "../../host/invocation.ts";
import { readHookInput } from "../../host/streams.ts";
import { runAlone } from "./perform.ts";

/** `payload` is standard input, if the caller has read that already. */
export function runCommandLine(argv: string[], payload?: Promise<string>): Promise<number> {
  const withPayload = (invocation: Invocation): Invocation => (
    { ...invocation, terminal: { ...invocation.terminal, input: (most) => payload ?? readHookInput(most) } }
  );
  const operation: typeof session = {
    ...session,
    run: (input, invocation) => session.run(input, withPayload(invocation)),
  };
  return runAlone(operation, argv);
}
