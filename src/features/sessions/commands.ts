// The commands that open and close an episode by hand.
import * as v from "valibot";
import { brief, cited } from "../../core/briefing/phrases.ts";
import { lines } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { inCheckout } from "../../workspace/open.ts";
import { SESSION_INPUT } from "../inputs.ts";
import { defineOperation, described } from "../operation.ts";
import { closeSession, listSessions, OpenEpisodes, startSession } from "./by-hand.ts";
import { EPISODE_OUTCOMES } from "./envelope.ts";

export const sessionStartCommand = defineOperation({
  command: "session start",
  summary: "Open an episode, for work with no agent hooks",
  details: "An episode that is already open is kept. Those that have been silent for over 12 hours are closed.",
  example: "majordomus session start",
  kind: "command",
  input: v.strictObject(SESSION_INPUT),
  output: v.object({ session_id: v.string(), path: v.string(), opened: v.boolean() }),
  run: inCheckout(startSession),
  text: ({ session_id, path, opened }) => `Episode ${session_id} is ${opened ? "open" : "already open"}: ${path}`,
});

export const sessionStatusCommand = defineOperation({
  command: "session status",
  summary: "List the open episodes, and say which one this command belongs to",
  example: "majordomus session status",
  kind: "query",
  input: v.strictObject(SESSION_INPUT),
  output: OpenEpisodes,
  run: inCheckout(listSessions),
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

export const sessionCloseCommand = defineOperation({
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
  run: inCheckout(closeSession),
  text: ({ path }) => path,
});
