import * as v from "valibot";
import { BOUNDS } from "../../core/record/format.ts";
import { DecisionView } from "../../core/results/notes.ts";
import { addDecision } from "../../workflows/notes/decisions.ts";
import { phrase } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "decision add",
  summary: "Record a decision and its reason",
  details: "Decisions travel with the next published handover. The log is append-only: supersede one to change it.",
  example: `majordomus decision add "Round per invoice" --why "The tax office does" --rejected "Per line"`,
  kind: "command",
  input: v.strictObject({
    title: phrase("TITLE", "What was decided", BOUNDS.name),
    why: phrase("TEXT", "The reason"),
    rejected: v.optional(phrase("TEXT", "What was considered and not chosen")),
    evidence: v.optional(phrase("TEXT", "A test, file or measurement that supports it")),
    supersedes: v.optional(phrase("DECISION", "The decision that it replaces, by number or title")),
  }),
  positional: ["title"],
  output: v.object({ path: v.string(), decision: DecisionView }),
  run: (input, env) => addDecision(env, input),
  text: ({ path }) => path,
});
