import * as v from "valibot";
import { QuestionView } from "../../core/results/notes.ts";
import { lines } from "../../core/text.ts";
import { resolveQuestion } from "../../workflows/notes/questions.ts";
import { phrase } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "question resolve",
  summary: "Answer an open question",
  example: `majordomus question resolve 1 --answer "Yes, per document"`,
  kind: "command",
  input: v.strictObject({
    question: phrase("QUESTION", "Its number, or some of its words"),
    answer: phrase("TEXT", "The answer"),
  }),
  positional: ["question"],
  output: v.object({ path: v.string(), question: QuestionView }),
  run: (input, env) => resolveQuestion(env, input),
  text: ({ path, question }) => lines(`Question ${question.number} is resolved: ${question.text}`, path),
});
