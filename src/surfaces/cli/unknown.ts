// What to say to a command line that names no command.
import { Failure } from "../../core/failure.ts";
import { nearest } from "../../core/text.ts";
import { COMMANDS, GROUPS, stemOf, wordsAfter } from "./commands.ts";

const either = (names: string[]): string => names.map((name) => `majordomus ${name}`).join(", or ");

/** Follows the words down the commands, correcting a typo in each. */
function corrected(words: string[]): string[] {
  const path: string[] = [];
  for (const word of words) {
    const known = wordsAfter(path);
    const begun = known.filter((name) => word.length > 2 && name.startsWith(word));
    const near = begun.length === 1 ? begun[0] : nearest(word, known);
    if (!near) break;
    path.push(near);
  }
  return path;
}

export function unknownCommand(words: string[]): Failure {
  const depth = words.findIndex((_, at) => !Object.hasOwn(GROUPS, words.slice(0, at + 1).join(" ")));
  const [group, slip] = [words.slice(0, depth), words[depth]];
  const stems = [...new Set([...Object.keys(GROUPS), ...Object.keys(COMMANDS).map((name) => stemOf(name).join(" "))])];
  // A command without its group, as in `majordomus verify`, is likelier than a typo.
  const endingIn = (word?: string): string[] =>
    stems.filter((stem) => stem.startsWith(group[0] ?? "") && stem.split(" ").at(-1) === word);
  const path = corrected(words);
  const likely = [
    endingIn(slip),
    path.length > depth ? [path.join(" ")] : [],
    endingIn(nearest(slip, stems.flatMap((stem) => stem.split(" ")))),
  ].find((names) => names.length > 0);
  // Text that was meant as an argument may hold a secret.
  const cause = /^[a-z-]{1,24}$/i.test(slip)
    ? `There is no command ${[...group, slip].join(" ")}.`
    : `A command must follow ${group.at(-1) ?? "majordomus"}.`;
  const advice = likely ? `Did you mean ${either(likely)}?` : `Run ${["majordomus", ...group].join(" ")} --help.`;
  return new Failure("usage", "usage", `${cause} ${advice}`);
}

export function unknownFlag(given: string, group: string[]): Failure {
  const near = nearest(given, ["--help", "--version"]);
  const typed = ["majordomus", ...group].join(" ");
  const advice = near ? `Did you mean ${typed} ${near}?` : `Run ${typed} --help.`;
  return new Failure("usage", "usage", `A command must come before any flag of its own. ${advice}`);
}
