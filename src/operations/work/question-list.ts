import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { statePath } from "../../host/state/directory.ts";
import { faultyQuestionLines, openQuestions, QUESTIONS, readQuestions } from "../../host/state/questions.ts";
import { defineOperation, flag } from "../operation.ts";
import { QuestionView } from "./questions.ts";

export default defineOperation({
  command: "question list",
  summary: "List the open questions",
  example: "majordomus question list --all",
  kind: "query",
  input: v.strictObject({ all: flag("Show the resolved ones too") }),
  output: v.object({ questions: v.array(QuestionView), faulty_lines: v.array(v.number()) }),
  async run({ all }, env) {
    const { state } = await env.checkout();
    return { questions: all ? readQuestions(state) : openQuestions(state), faulty_lines: faultyQuestionLines(state) };
  },
  text: ({ questions, faulty_lines }, paint) =>
    lines(
      questions.map(({ number, text, opened, resolved, answer }) =>
        resolved
          ? paint("dim", `${number}. [resolved ${resolved}] ${text}${answer ? ` — ${answer}` : ""}`)
          : `${number}. ${text}${opened ? ` (${opened})` : ""}`
      ),
      questions.length === 0 && "No question is open.",
      faulty_lines.map((line) =>
        paint("yellow", `Line ${line} of ${statePath(QUESTIONS)} cannot be read. Mend it, or remove it.`)
      ),
    ),
});
