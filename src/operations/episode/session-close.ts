import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { callersIn, currentEpisode } from "../../host/state/episodes.ts";
import { defineOperation, described } from "../operation.ts";
import { closeEpisode } from "./closing.ts";
import { OUTCOMES } from "./envelope.ts";
import { NAMING, variablesNaming } from "./naming.ts";
import { episodeOf, withEpisodes } from "./opening.ts";

export default defineOperation({
  command: "session close",
  summary: "Close an episode and write its envelope of references",
  details: "It writes no handover. Write one first, or run majordomus handover --derive.",
  example: "majordomus session close --outcome interrupted",
  kind: "command",
  input: v.strictObject({
    ...NAMING,
    outcome: v.optional(described(v.picklist(OUTCOMES), "How it ended (closed by default)", "OUTCOME")),
  }),
  output: v.object({ session_id: v.string(), outcome: v.picklist(OUTCOMES), path: v.string() }),
  async run({ provider_session, outcome = "closed" }, env) {
    const { state } = await env.checkout();
    const variables = variablesNaming(env, provider_session);
    return withEpisodes(state, async () => {
      // A person who opened one by hand means that one, even if an agent has started since.
      const byHand = callersIn(variables).length === 0 ? episodeOf(state, {}) : undefined;
      const episode = byHand ?? currentEpisode(state, variables);
      if (episode) return { session_id: episode.id, outcome, path: await closeEpisode(env, episode, outcome) };
      const message = "No such episode is open. Run majordomus session status to see those that are.";
      throw new Failure("missing", "no_episode", message);
    });
  },
  text: ({ path }) => path,
});
