import * as v from "valibot";
import { EPISODE_OUTCOMES } from "../../core/results/episode.ts";
import { closeSession } from "../../workflows/episode/by-hand.ts";
import { SESSION_INPUT } from "../inputs.ts";
import { defineOperation, described } from "../operation.ts";

export default defineOperation({
  command: "session close",
  summary: "Close an episode and write its envelope of references",
  details: "It writes no handover. Write one first, or run majordomus handover --derive.",
  example: "majordomus session close --outcome interrupted",
  kind: "command",
  input: v.strictObject({
    ...SESSION_INPUT,
    outcome: v.optional(described(v.picklist(EPISODE_OUTCOMES), "How it ended (closed by default)", "OUTCOME")),
  }),
  output: v.object({ session_id: v.string(), outcome: v.picklist(EPISODE_OUTCOMES), path: v.string() }),
  run: (input, env) => closeSession(env, input),
  text: ({ path }) => path,
});
