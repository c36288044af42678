import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { Judgement } from "../../core/results/task.ts";
import { lines } from "../../core/text.ts";
import { judgementText } from "../../core/wording/task.ts";
import { checkContract } from "../../workflows/task/judge.ts";
import { defineOperation, option } from "../operation.ts";

export default defineOperation({
  command: "finish --check",
  summary: "Say whether the active task keeps its contract, and write nothing",
  details: "It fails when the task's branch or history has changed under it, when files outside its scope were "
    + "touched, or when a question is open. With --pushed only the scope blocks, and the rest warns.",
  example: "majordomus finish --check",
  kind: "query",
  commandLineOnly: ["pushed"],
  input: v.strictObject({
    pushed: option("FILE", "Judge the branches in git's pre-push lines, read from this file (- is standard input)"),
  }),
  output: v.object({ ok: v.boolean(), branches: v.array(Judgement) }),
  run: (input, env) => checkContract(env, input),
  exit: ({ ok }) => ok ? EXIT.done : EXIT.declined,
  text: ({ branches }, paint) => lines(branches.map((judgement) => judgementText(judgement, paint))),
});
