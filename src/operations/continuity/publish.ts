import * as v from "valibot";
import { Published } from "../../core/results/publish.ts";
import { lines } from "../../core/text.ts";
import { nextRows } from "../../core/wording/records.ts";
import { publishedSentence } from "../../core/wording/sync.ts";
import { publishHandover } from "../../workflows/publish/publish.ts";
import { CARRY_INPUT, FIT_INPUT, PUBLISH_INPUT } from "../inputs.ts";
import { defineOperation, option } from "../operation.ts";

export default defineOperation({
  command: "continuity publish",
  summary: "Sign the latest handover into the local store, with its task, decisions and source state",
  details: "It uses no network, and moves no branch, index or working tree. A secret or a path of this machine "
    + "anywhere in the record refuses it. A secret is never rewritten.",
  example: "majordomus continuity publish --issue 412",
  kind: "command",
  commandLineOnly: ["public", "accept_readers"],
  notServed: ["carry"],
  input: v.strictObject({
    handover: option("NAME", "Publish this handover instead of the latest"),
    ...FIT_INPUT,
    ...PUBLISH_INPUT,
    ...CARRY_INPUT,
  }),
  output: Published,
  run: async (input, env) => (await publishHandover(env, input)).publish,
  text: (published) => lines(publishedSentence(published), nextRows(published.next)),
});
