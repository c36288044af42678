import * as v from "valibot";
import { QuestionView } from "../../core/results/notes.ts";
import { lines } from "../../core/text.ts";
import { statePath } from "../../host/state/directory.ts";
import { QUESTIONS } from "../../host/state/questions.ts";
import { listQuestions } from "../../workflows/notes/questions.ts";
import { defineOperation, flag } from "../operation.ts";

export default defineOperation({
  command: "question list",
  summary: "List this branch's open questions",
  example: "majordomus question list --all",
  kind: "query",
  input: v.strictObject({ all: flag("Show the resolved ones too, and those of other branches") }),
  output: v.object({ questions: v.array(QuestionView), faulty_lines: v.array(v.number()) }),
  run: (input, env) => listQuestions(env, input),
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
