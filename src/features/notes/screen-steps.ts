import type { Step } from "../../core/state/progress.ts";
import type { TodoList } from "../../workspace/state/agent-sessions.ts";
import { surroundingsOf, type Workspace } from "../../workspace/workspace.ts";
import { recordEscaperFor } from "./cautions.ts";

const LEFT_OUT = {
  secret: "(This step held a secret, and is left out.)",
  nonportable_field: "(This step held a path of that machine, and is left out.)",
};

/** Nobody is there to mend a step that would get a derived handover refused. It keeps its place, since it may be open. */
export async function screenedSteps(workspace: Workspace, list: TodoList | undefined): Promise<Step[]> {
  if (!list) return [];
  const texts = list.steps.map(({ text }) => text);
  const { screenEach } = await import("../../host/screening.ts");
  const escape = await recordEscaperFor(texts.join("\n"), workspace);
  const hits = await screenEach(texts.map(escape), surroundingsOf(workspace));
  return list.steps.map((step, at) => hits[at].length > 0 ? { ...step, text: LEFT_OUT[hits[at][0].code] } : step);
}
