import * as v from "valibot";
import { brief, cited } from "../../core/briefing/phrases.ts";
import { textField } from "../../core/local/fields.ts";
import { lines } from "../../core/text.ts";
import { describeAge, minutesSince } from "../../core/time.ts";
import { currentEpisode, openEpisodes } from "../../host/state/episodes.ts";
import { defineOperation } from "../operation.ts";
import { NAMING, variablesNaming } from "./naming.ts";
import { abandonment } from "./opening.ts";

const maybe = v.optional(v.string());

export default defineOperation({
  command: "session status",
  summary: "List the open episodes, and say which one this command belongs to",
  example: "majordomus session status",
  kind: "query",
  input: v.strictObject(NAMING),
  output: v.object({
    current: v.nullable(v.string()),
    episodes: v.array(v.object({
      session_id: v.string(),
      started_at: maybe,
      age_minutes: v.optional(v.number()),
      provider: maybe,
      provider_session: maybe,
      branch: maybe,
      /** Why the next start will close it. */
      stranded: maybe,
    })),
  }),
  async run({ provider_session }, env) {
    const { state } = await env.checkout();
    const episodes = openEpisodes(state).map((episode) => {
      const field = (key: string): string | undefined => textField(episode.fields, key);
      return {
        session_id: episode.id,
        started_at: field("started_at"),
        age_minutes: minutesSince(field("started_at"), env.now()),
        provider: field("provider"),
        provider_session: field("provider_session"),
        branch: field("branch"),
        stranded: abandonment(state, episode, env.now())?.reason,
      };
    });
    return { current: currentEpisode(state, variablesNaming(env, provider_session))?.id ?? null, episodes };
  },
  text({ current, episodes }, paint) {
    if (episodes.length === 0) return "No episode is open.";
    return lines(episodes.map(({ session_id, age_minutes, provider, provider_session, branch, stranded }) => {
      const who = `${brief(provider ?? "by hand", 40)}${provider_session ? ` ${cited(provider_session)}` : ""}`;
      const row = `${session_id}  ${who}, on ${brief(branch ?? "no branch")}, began ${describeAge(age_minutes)}`;
      const note = stranded ? paint("yellow", ` (stranded: ${stranded})`) : "";
      return `${session_id === current ? "*" : " "} ${row}${note}`;
    }));
  },
});
