import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { statePath } from "../../host/state/directory.ts";
import { addQuestion, QUESTIONS } from "../../host/state/questions.ts";
import { isActive, taskIfReadable } from "../../host/state/task.ts";
import { logEvent } from "../log.ts";
import { defineOperation } from "../operation.ts";
import { phrase } from "./input.ts";
import { QuestionView } from "./questions.ts";

export default defineOperation({
  command: "question add",
  summary: "Record a question that must be answered before the work is accepted",
  example: `majordomus question add "Do credit notes round the same way?"`,
  kind: "command",
  input: v.strictObject({ question: phrase("QUESTION", "What needs an answer") }),
  positional: ["question"],
  output: v.object({ path: v.string(), question: QuestionView }),
  async run(input, env) {
    const { state } = await env.checkout();
    const current = taskIfReadable(state, env.terminal.notice);
    const task = isActive(current) ? current.id : undefined;
    const question = await addQuestion(state, {
      task,
      text: input.question,
      opened: timestamp(env.now()).slice(0, 10),
    });
    await logEvent(env, { event: "question.opened", task_id: task, question: question.text });
    return { path: statePath(QUESTIONS), question };
  },
  text: ({ path, question }) => lines(`Question ${question.number} is open.`, path),
});
