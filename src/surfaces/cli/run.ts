import { EXIT } from "../../core/failure.ts";
import { VERSION } from "../../core/version.ts";
import type { Operation } from "../../features/operation.ts";
import { print } from "../../host/streams.ts";
import { COMMANDS, formsOf, GROUPS } from "./commands.ts";
import { type Caller, perform, report, thisProcess } from "./perform.ts";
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
export async function runCommandLine(given: string[], caller: Caller = thisProcess()): Promise<number> {
  const argv = withoutAliases(given);
  const flags = flagsOf(argv);
  const found = route(argv, Object.keys(COMMANDS));
  const show = (text: string): Promise<void> => print(caller.streams, "stdout", text);
  let operation: Operation | undefined;
  try {
    if (argv[0] === "__complete") {
      await show(await (await import("./candidates.ts")).complete(argv.slice(1)));
    } else if (found.command === undefined) await show(await withoutCommand(found));
    else {
      operation = await COMMANDS[found.command]();
      if (!flags.some(isHelp)) return await perform(caller, operation, found.rest, formsOf(found.command));
      await show(await (await import("./help.ts")).commandHelp(operation));
    }
    return EXIT.done;
  } catch (error) {
    return await report(caller, error, flags, operation);
  }
}
