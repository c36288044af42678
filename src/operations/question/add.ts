import * as v from "valibot";
import { QuestionView } from "../../core/results/notes.ts";
import { lines } from "../../core/text.ts";
import { openQuestion } from "../../workflows/notes/questions.ts";
import { phrase } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "question add",
  summary: "Record a question that must be answered before the work is accepted",
  example: `majordomus question add "Do credit notes round the same way?"`,
  kind: "command",
  input: v.strictObject({ question: phrase("QUESTION", "What needs an answer") }),
  positional: ["question"],
  output: v.object({ path: v.string(), question: QuestionView }),
  run: (input, env) => openQuestion(env, input),
  text: ({ path, question }) => lines(`Question ${question.number} is open.`, path),
});
