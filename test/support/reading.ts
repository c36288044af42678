import { refusal } from "../../src/core/notes/problems.ts";
import { readHandover } from "../../src/core/notes/read-handover.ts";
import { withHeadings } from "../../src/core/notes/section-problems.ts";
import { textOf } from "../../src/core/notes/typed-lines.ts";

/** The body that a typed handover is stored as. It throws the refusal that the command would give. */
export function storedBody(text, more = {}) {
  const { lines, problems } = readHandover({ text, ...more });
  if (problems.length > 0) throw refusal(problems.map((problem) => withHeadings(problem, () => false)));
  return textOf(lines);
}
