import { Failure } from "../../core/failure.ts";
import { nearest } from "../../core/suggest.ts";
import { clip, lines } from "../../core/text.ts";
import type { Operation } from "../../operations/operation.ts";
import { loadAll, type Registry } from "../../operations/registry/index.ts";
import { membersOf } from "./members.ts";

function columns(rows: string[][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function commandHelp(operation: Operation): string {
  const rows = membersOf(operation).map(({ spelling, positional, type, placeholder, description }) => [
    positional || type === "boolean" ? spelling : `${spelling} ${placeholder}`,
    description,
  ]);
  return lines(
    `majordomus ${operation.command}`,
    operation.summary,
    operation.details,
    "",
    columns(rows),
    "",
    operation.example,
  );
}

/** The commands under the words typed so far. Words that lead to none are a usage error. */
export async function groupHelp(words: string[], registry: Registry): Promise<string> {
  const typed = words.join(" ");
  const under = Object.entries(registry).filter(([command]) => typed === "" || command.startsWith(`${typed} `));
  if (under.length === 0) {
    const near = nearest(typed, Object.keys(registry));
    const advice = near ? `Did you mean majordomus ${near}?` : "Run majordomus --help.";
    throw new Failure("usage", "usage", `There is no command ${clip(typed, 40)}. ${advice}`);
  }
  const operations = await loadAll(Object.fromEntries(under));
  return lines(columns(operations.map(({ command, summary }) => [command, summary])));
}
