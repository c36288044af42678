// What a task is held to, by finish, by watch and before a push.
import * as v from "valibot";
import { textField } from "../../core/local/fields.ts";
import { outsideScope } from "../../core/local/scope.ts";
import { clip, count, oneLine, short } from "../../core/text.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { divergenceOf } from "../../host/git/divergence.ts";
import { committedPaths } from "../../host/git/touched.ts";
import { statePath } from "../../host/state/directory.ts";
import { faultyQuestionLines, openQuestions, QUESTIONS } from "../../host/state/questions.ts";
import type { Task } from "../../host/state/task.ts";

export const Breach = v.object({
  code: v.picklist(["different_context", "diverged", "scope", "open_question", "verification"]),
  message: v.string(),
});
export type Breach = v.InferOutput<typeof Breach>;

async function moved(checkout: Checkout, { fields }: Task): Promise<Breach[]> {
  const [branch = DETACHED, head = NO_COMMIT] = [textField(fields, "branch"), textField(fields, "head")];
  const code = await divergenceOf(checkout, { branch, head });
  if (code === "exact" || code === "advanced") return [];
  const cause = code === "diverged"
    ? `The task began at ${short(head)}, which is no longer in this branch's history (diverged).`
    : `The task began on ${branch}, and this checkout is on ${checkout.branch ?? DETACHED} (different_context).`;
  return [{ code, message: `${cause} Go back, or finish it and start another.` }];
}

const MOST_NAMED = 10;

async function strayed({ git, branch }: Checkout, { scope, fields }: Task, tip?: string): Promise<Breach[]> {
  if (scope.length === 0) return [];
  const head = textField(fields, "head");
  const since = head === NO_COMMIT ? undefined : head;
  const touched = await Promise.all([tip ? committedPaths(git, { branch, since, tip }) : [], changedPaths(git)]);
  const outside = outsideScope([...new Set(touched.flat())].sort(), scope);
  if (outside.length === 0) return [];
  const more = outside.length > MOST_NAMED ? ` and ${outside.length - MOST_NAMED} more` : "";
  const named = `${outside.slice(0, MOST_NAMED).map(oneLine).join(", ")}${more}`;
  const cause = `The task touched ${count(outside.length, "file")} outside its scope (${scope.join(", ")}): ${named}.`;
  const remedy = "Undo that, or run majordomus finish --outcome partial and start a task with a wider scope.";
  return [{ code: "scope", message: `${cause} ${remedy}` }];
}

/** A line that cannot be read may be an open question, so it counts as one. */
function unanswered({ state }: Checkout): Breach[] {
  return [
    ...openQuestions(state).map(({ number, text }) =>
      `Question ${number} is open (${clip(text, 200)}). Run majordomus question resolve ${number} --answer TEXT.`
    ),
    ...faultyQuestionLines(state).map((line) =>
      `Line ${line} of ${statePath(QUESTIONS)} cannot be read and may be an open question. Mend it, or remove it.`
    ),
  ].map((message) => ({ code: "open_question", message }));
}

/** Each way in which `task` breaks its contract, with the work up to the commit `tip`. It writes nothing. */
export async function breachesOf(checkout: Checkout, task: Task, tip = checkout.head): Promise<Breach[]> {
  const found = await Promise.all([moved(checkout, task), strayed(checkout, task, tip)]);
  return [...found.flat(), ...unanswered(checkout)];
}
