// The commands that open, list and answer questions.
import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { statePath } from "../../host/state-directory.ts";
import { inCheckout } from "../../workspace/open.ts";
import { QUESTIONS } from "../../workspace/state/questions.ts";
import { phrase } from "../inputs.ts";
import { defineOperation, flag } from "../operation.ts";
import { listQuestions, openQuestion, QuestionView, resolveQuestion } from "./questions.ts";

export const questionAddCommand = defineOperation({
  command: "question add",
  summary: "Record a question that must be answered before the work is accepted",
  example: `majordomus question add "Do credit notes round the same way?"`,
  kind: "command",
  input: v.strictObject({ question: phrase("QUESTION", "What needs an answer") }),
  positional: ["question"],
  output: v.object({ path: v.string(), question: QuestionView }),
  run: inCheckout(openQuestion),
  text: ({ path, question }) => lines(`Question ${question.number} is open.`, path),
});

export const questionListCommand = defineOperation({
  command: "question list",
  summary: "List this branch's open questions",
  example: "majordomus question list --all",
  kind: "query",
  input: v.strictObject({ all: flag("Show the resolved ones too, and those of other branches") }),
  output: v.object({ questions: v.array(QuestionView), faulty_lines: v.array(v.number()) }),
  run: inCheckout(listQuestions),
  text: ({ questions, faulty_lines }, paint) =>
    lines(
      questions.map(({ number, text, opened, resolved, answer, other_branch }) =>
        resolved
          ? paint("dim", `${number}. [resolved ${resolved}] ${text}${answer ? ` — ${answer}` : ""}`)
          : `${number}. ${text}${opened ? ` (${opened})` : ""}${other_branch ? ` [on ${other_branch}]` : ""}`
      ),
      questions.length === 0 && "No question is open.",
      faulty_lines.map((line) =>
        paint("yellow", `Line ${line} of ${statePath(QUESTIONS)} cannot be read. Mend it, or remove it.`)
      ),
    ),
});

export const questionResolveCommand = defineOperation({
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
  run: inCheckout(resolveQuestion),
  text: ({ path, question }) => lines(`Question ${question.number} is resolved: ${question.text}`, path),
});
