import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { lines, oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { statePath } from "../../host/state/directory.ts";
import { answerQuestion, type Question, QUESTIONS } from "../../host/state/questions.ts";
import { logEvent } from "../log.ts";
import { defineOperation } from "../operation.ts";
import { phrase } from "./input.ts";
import { matching, theOne } from "./pick.ts";
import { QuestionView } from "./questions.ts";

function openOneMeant(all: Question[], typed: string): Question {
  const among = (questions: Question[]): Question[] => matching(questions, typed, ({ text }) => text);
  const open = among(all.filter(({ resolved }) => !resolved));
  const answered = open.length === 0 ? among(all).at(-1) : undefined;
  if (!answered) return theOne(open, "question");
  const message = `Question ${answered.number} is already resolved. Run majordomus question list to see the open ones.`;
  throw new Failure("state", "question_resolved", message);
}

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
  async run(input, env) {
    const { state } = await env.checkout();
    const answer = oneLine(input.answer);
    const resolved = timestamp(env.now()).slice(0, 10);
    const question = await answerQuestion(state, (all) => ({ ...openOneMeant(all, input.question), resolved, answer }));
    await logEvent(env, { event: "question.resolved", task_id: question.task, question: question.text, answer });
    return { path: statePath(QUESTIONS), question };
  },
  text: ({ path, question }) => lines(`Question ${question.number} is resolved: ${question.text}`, path),
});
