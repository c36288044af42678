import * as v from "valibot";
import { changedPaths } from "../../host/git/changes.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { statePath } from "../../host/state/directory.ts";
import { callersIn } from "../../host/state/episodes.ts";
import { defineOperation } from "../operation.ts";
import { NAMING, variablesNaming } from "./naming.ts";
import { openEpisode } from "./opening.ts";

export default defineOperation({
  command: "session start",
  summary: "Open an episode, for work with no agent hooks",
  details: "An episode that is already open is kept. Those that have been silent for over 12 hours are closed.",
  example: "majordomus session start",
  kind: "command",
  input: v.strictObject(NAMING),
  output: v.object({ session_id: v.string(), path: v.string(), opened: v.boolean() }),
  async run({ provider_session }, env) {
    const checkout = await env.checkout();
    const [changed, policy] = await Promise.all([changedPaths(checkout.git), readPolicy(checkout)]);
    const [caller = {}] = callersIn(variablesNaming(env, provider_session));
    const { episode, isNew } = await openEpisode(env, { caller, policy, changed });
    return { session_id: episode.id, path: statePath(episode.file), opened: isNew };
  },
  text: ({ session_id, path, opened }) => `Episode ${session_id} is ${opened ? "open" : "already open"}: ${path}`,
});
