// A task's contract: stay on its branch, keep to its scope, and leave no question open.
import { asFailure } from "../../core/failure.ts";
import { textField } from "../../core/state/fields.ts";
import { outsideScope } from "../../core/task.ts";
import { clip, count, oneLine, short } from "../../core/text.ts";
import { committedPaths } from "../../host/git/commits.ts";
import { defaultBranch } from "../../host/trust/default-branch.ts";
import { faultyQuestionLines, openQuestions, QUESTIONS } from "../../workspace/state/questions.ts";
import type { Task } from "../../workspace/state/task.ts";
import { DETACHED, divergenceOf, NO_COMMIT, type Workspace } from "../../workspace/workspace.ts";
import type { Breach } from "./results.ts";

async function moved(workspace: Workspace, { fields }: Task): Promise<Breach[]> {
  const [branch = DETACHED, head = NO_COMMIT] = [textField(fields, "branch"), textField(fields, "head")];
  const code = await divergenceOf(workspace, { branch, head });
  if (code === "exact" || code === "advanced") return [];
  const cause = code === "diverged"
    ? `The task began at ${short(head)}, which is no longer in this branch's history (diverged).`
    : `The task began on ${branch}, and this checkout is on ${workspace.stateKey} (different_context).`;
  return [{ code, message: `${cause} Go back, or finish it and start another.` }];
}

const MOST_NAMED = 10;

async function strayed(workspace: Workspace, { scope, fields }: Task, tip?: string): Promise<Breach[]> {
  if (scope.length === 0) return [];
  const { git, branch } = workspace;
  const remote = (await defaultBranch(workspace))?.remote;
  const head = textField(fields, "head");
  const since = head === NO_COMMIT ? undefined : head;
  const touched = await Promise.all([
    tip ? committedPaths(git, { branch, since, tip, remote }) : [],
    workspace.changes.paths(),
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
function unanswered(workspace: Workspace): string[] {
  const { state } = workspace;
  try {
    return [
      ...openQuestions(workspace).map(({ number, text }) =>
        `Question ${number} is open (${clip(text, 200)}). Run majordomus question resolve ${number} --answer TEXT.`
      ),
      ...faultyQuestionLines(state).map((line) =>
        `Line ${line} of ${
          workspace.state.pathOf(QUESTIONS)
        } cannot be read and may be an open question. Mend it, or remove it.`
      ),
    ];
  } catch (error) {
    return [asFailure(error).message];
  }
}

export const openQuestionBreaches = (workspace: Workspace): Breach[] =>
  unanswered(workspace).map((message) => ({ code: "open_question", message }));

/** Each way in which `task` breaks its contract, with the work up to the commit `tip`. It writes nothing. */
export async function breachesOf(workspace: Workspace, task: Task, tip = workspace.head): Promise<Breach[]> {
  const found = await Promise.all([moved(workspace, task), strayed(workspace, task, tip)]);
  return [...found.flat(), ...openQuestionBreaches(workspace)];
}
