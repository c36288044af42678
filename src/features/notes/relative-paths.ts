// A path in the checkout is stored from the checkout's top, so that it means the same on the next machine.
import { rewritten, withRelativePaths } from "../../core/handover/local-paths.ts";
import { describeLines, type TypedLine } from "../../core/handover/typed-text.ts";
import { namesOfTop } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";

export async function makeRelative(
  given: TypedLine[],
  env: Environment,
  isExempt?: (line: TypedLine) => boolean,
): Promise<{ lines: TypedLine[]; notices: string[] }> {
  const tops = namesOfTop(await env.checkout(), env.variables);
  const { lines, changed } = rewritten(given, (text) => withRelativePaths(text, tops), isExempt);
  const notice = `Paths inside this checkout are stored relative to it (${describeLines(changed)}).`;
  return { lines, notices: changed.length > 0 ? [notice] : [] };
}

/** The same for a short text, which tells the terminal itself. */
export async function relativeText(text: string, env: Environment): Promise<string> {
  const relative = withRelativePaths(text, namesOfTop(await env.checkout(), env.variables));
  if (relative !== text) env.terminal.notice("note: Paths inside this checkout are stored relative to it.");
  return relative;
}
