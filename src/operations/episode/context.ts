import * as v from "valibot";
import { layOutContext } from "../../core/briefing/layout.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { amount, defineOperation } from "../operation.ts";
import { gatherFacts } from "./gather.ts";
import { Reading } from "./reading.ts";

export default defineOperation({
  command: "context",
  summary: "Print the working context: handover, questions, offers, checkpoint, task and decisions",
  details: "It is the briefing in full. What does not fit the budget goes from the bottom, and is named.",
  example: "majordomus context --budget-lines 120",
  kind: "query",
  input: v.strictObject({ budget_lines: amount("Print at most this many lines (300 by default)") }),
  output: v.object({ text: v.string(), omitted: v.array(v.string()) }),
  async run({ budget_lines }, env) {
    const checkout = await env.checkout();
    const policy = await readPolicy(checkout);
    const episode = currentEpisode(checkout.state, env.variables)?.id;
    const facts = await gatherFacts(env, { episode, policy, reading: new Reading() });
    return layOutContext(facts, budget_lines ?? policy.contextBudgetLines);
  },
  text: ({ text }) => text,
});
