import { refusal } from "../../src/core/handover/problems.ts";
import { readHandover } from "../../src/core/handover/read-handover.ts";
import { withHeadings } from "../../src/core/handover/section-problems.ts";
import { textOf } from "../../src/core/handover/typed-text.ts";

/** The body that a typed handover is stored as. It throws the refusal that the command would give. */
export function storedBody(text, more = {}) {
  const { lines, problems } = readHandover({ text, ...more });
  if (problems.length > 0) throw refusal(problems.map((problem) => withHeadings(problem, () => false)));
  return textOf(lines);
}
