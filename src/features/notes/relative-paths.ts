// A path in the checkout is stored from the checkout's top, so that it means the same on the next machine.
import { rewritten, withRelativePaths } from "../../core/handover/local-paths.ts";
import { describeLines, type TypedLine } from "../../core/handover/typed-text.ts";
import { namesOfTop, type Workspace } from "../../workspace/workspace.ts";

export async function makeRelative(
  given: TypedLine[],
  workspace: Workspace,
  isExempt?: (line: TypedLine) => boolean,
): Promise<{ lines: TypedLine[]; notices: string[] }> {
  const tops = namesOfTop(workspace);
  const { lines, changed } = rewritten(given, (text) => withRelativePaths(text, tops), isExempt);
  const notice = `Paths inside this checkout are stored relative to it (${describeLines(changed)}).`;
  return { lines, notices: changed.length > 0 ? [notice] : [] };
}

/** The same for a short text, which tells the terminal itself. */
export async function relativeText(text: string, workspace: Workspace): Promise<string> {
  const relative = withRelativePaths(text, namesOfTop(workspace));
  if (relative !== text) workspace.terminal.notice("note: Paths inside this checkout are stored relative to it.");
  return relative;
}
