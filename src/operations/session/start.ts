import * as v from "valibot";
import { startSession } from "../../workflows/episode/by-hand.ts";
import { SESSION_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "session start",
  summary: "Open an episode, for work with no agent hooks",
  details: "An episode that is already open is kept. Those that have been silent for over 12 hours are closed.",
  example: "majordomus session start",
  kind: "command",
  input: v.strictObject(SESSION_INPUT),
  output: v.object({ session_id: v.string(), path: v.string(), opened: v.boolean() }),
  run: (input, env) => startSession(env, input),
  text: ({ session_id, path, opened }) => `Episode ${session_id} is ${opened ? "open" : "already open"}: ${path}`,
});
