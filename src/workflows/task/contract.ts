// A task's contract: stay on its branch, keep to its scope, and leave no question open.
import { asFailure } from "../../core/failure.ts";
import { textField } from "../../core/notes/fields.ts";
import type { Breach } from "../../core/results/task.ts";
import { outsideScope } from "../../core/task/scope.ts";
import { clip, count, oneLine, short } from "../../core/text.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import { divergenceOf } from "../../host/git/ancestry.ts";
import { committedPaths } from "../../host/git/commits.ts";
import { statePath } from "../../host/state/directory.ts";
import { faultyQuestionLines, openQuestions, QUESTIONS } from "../../host/state/questions.ts";
import type { Task } from "../../host/state/task.ts";
import { defaultBranch } from "../../host/trust/default-branch.ts";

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

async function strayed(checkout: Checkout, { scope, fields }: Task, tip?: string): Promise<Breach[]> {
  if (scope.length === 0) return [];
  const { git, branch } = checkout;
  const remote = (await defaultBranch(checkout))?.remote;
  const head = textField(fields, "head");
  const since = head === NO_COMMIT ? undefined : head;
  const touched = await Promise.all([
    tip ? committedPaths(git, { branch, since, tip, remote }) : [],
    checkout.changes.paths(),
  ]);
  const outside = outsideScope([...new Set(touched.flat())].sort(), scope);
  if (outside.length === 0) return [];
  const more = outside.length > MOST_NAMED ? ` and ${outside.length - MOST_NAMED} more` : "";
  const named = `${outside.slice(0, MOST_NAMED).map(oneLine).join(", ")}${more}`;
  const cause = `The task touched ${count(outside.length, "file")} outside its scope (${scope.join(", ")}): ${named}.`;
  const remedy = "Undo that, or widen the scope with majordomus start --amend --scope PATHS.";
  return [{ code: "scope", message: `${cause} ${remedy}` }];
}

/** A line or a file that cannot be read may hold an open question, so it counts as one. */
function unanswered(checkout: Checkout): string[] {
  const { state } = checkout;
  try {
    return [
      ...openQuestions(checkout).map(({ number, text }) =>
        `Question ${number} is open (${clip(text, 200)}). Run majordomus question resolve ${number} --answer TEXT.`
      ),
      ...faultyQuestionLines(state).map((line) =>
        `Line ${line} of ${statePath(QUESTIONS)} cannot be read and may be an open question. Mend it, or remove it.`
      ),
    ];
  } catch (error) {
    return [asFailure(error).message];
  }
}

export const openQuestionBreaches = (checkout: Checkout): Breach[] =>
  unanswered(checkout).map((message) => ({ code: "open_question", message }));

/** Each way in which `task` breaks its contract, with the work up to the commit `tip`. It writes nothing. */
export async function breachesOf(checkout: Checkout, task: Task, tip = checkout.head): Promise<Breach[]> {
  const found = await Promise.all([moved(checkout, task), strayed(checkout, task, tip)]);
  return [...found.flat(), ...openQuestionBreaches(checkout)];
}
