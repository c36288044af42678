import { lineProblems, refusal } from "./problems.ts";
import { textOf, typedLines, withoutBlankEnds } from "./typed-lines.ts";

/** A checkpoint as it is stored. It is free text, and is refused when it is too long, never cut. */
export function checkpointBody(typed: string, mostLines: number): string {
  const lines = withoutBlankEnds(typedLines(typed));
  const problems = lineProblems(lines);
  if (lines.length === 0) {
    const message = "The checkpoint is empty. Send a few lines on standard input, or use --derive.";
    problems.push({ code: "checkpoint_empty", message });
  }
  if (lines.length > mostLines) {
    const cause = `The checkpoint has ${lines.length} lines; line ${lines[mostLines].number} is past the cap of`;
    const message = `${cause} ${mostLines}. Shorten it, or write a handover with majordomus handover.`;
    problems.push({ code: "checkpoint_too_long", message });
  }
  if (problems.length > 0) throw refusal(problems);
  return textOf(lines);
}
