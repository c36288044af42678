import * as v from "valibot";
import { brief, cited } from "../../core/briefing/phrases.ts";
import { OpenEpisodes } from "../../core/results/episode.ts";
import { lines } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { listSessions } from "../../workflows/episode/by-hand.ts";
import { SESSION_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "session status",
  summary: "List the open episodes, and say which one this command belongs to",
  example: "majordomus session status",
  kind: "query",
  input: v.strictObject(SESSION_INPUT),
  output: OpenEpisodes,
  run: (input, env) => listSessions(env, input),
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
