import { EXIT } from "../../core/failure.ts";
import { VERSION } from "../../core/version.ts";
import { print } from "../../host/streams.ts";
import type { Operation } from "../../operations/operation.ts";
import { COMMANDS, formsOf, GROUPS } from "./commands.ts";
import { perform, report } from "./perform.ts";
import { flagsOf, type Route, route } from "./route.ts";

const isHelp = (word: string): boolean => word === "--help" || word === "-h";
const isVersion = (word: string): boolean => word === "--version" || word === "-V";

/** `majordomus help leave` and `majordomus version`, as flags. */
function withoutAliases([first, ...rest]: string[]): string[] {
  if (first === "help") return [...rest, "--help"];
  return first === undefined ? [] : [first === "version" ? "--version" : first, ...rest];
}

/** What a command line that names no command prints. */
async function withoutCommand({ words, rest }: Route): Promise<string> {
  if (rest.some(isVersion)) return `majordomus ${VERSION}`;
  const isGroup = Object.hasOwn(GROUPS, words.join(" "));
  if (words.length > 0 && !isGroup) throw (await import("./unknown.ts")).unknownCommand(words);
  if (rest.length > 0 && !rest.some(isHelp)) throw (await import("./unknown.ts")).unknownFlag(rest[0], words);
  const { groupHelp, overview } = await import("./help.ts");
  return isGroup ? groupHelp(words) : overview();
}

/** Runs one command line and gives its exit status. */
export async function runCommandLine(given: string[]): Promise<number> {
  const argv = withoutAliases(given);
  const flags = flagsOf(argv);
  const found = route(argv, Object.keys(COMMANDS));
  let operation: Operation | undefined;
  try {
    if (argv[0] === "__complete") {
      await print("stdout", await (await import("./candidates.ts")).complete(argv.slice(1)));
    } else if (found.command === undefined) await print("stdout", await withoutCommand(found));
    else {
      operation = (await COMMANDS[found.command]()).default;
      if (!flags.some(isHelp)) return await perform(operation, found.rest, formsOf(found.command));
      await print("stdout", await (await import("./help.ts")).commandHelp(operation));
    }
    return EXIT.done;
  } catch (error) {
    return await report(error, flags, operation);
  }
}
