import { EXIT } from "../../core/failure.ts";
import { VERSION } from "../../core/version.ts";
import type { Operation } from "../../operations/operation.ts";
import { COMMANDS } from "./commands.ts";
import { perform, report } from "./perform.ts";
import { flagsOf, route } from "./route.ts";
import { print } from "./streams.ts";

/** Runs one command line and gives its exit status. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const flags = flagsOf(argv);
  const { words, command, rest } = route(argv, Object.keys(COMMANDS));
  let operation: Operation | undefined;
  try {
    operation = command === undefined ? undefined : (await COMMANDS[command]()).default;
    if (operation && !flags.includes("--help") && !flags.includes("-h")) return await perform(operation, rest);
    const { commandHelp, groupHelp } = await import("./help.ts");
    if (!operation && flags.includes("--version")) await print("stdout", `majordomus ${VERSION}`);
    else await print("stdout", operation ? commandHelp(operation) : await groupHelp(words, COMMANDS));
    return EXIT.done;
  } catch (error) {
    return await report(error, flags, operation);
  }
}
