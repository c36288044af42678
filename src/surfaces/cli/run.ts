import process from "node:process";
import { asFailure, EXIT } from "../../core/failure.ts";
import { VERSION } from "../../core/version.ts";
import { createEnvironment } from "../../host/environment.ts";
import type { Operation } from "../../operations/operation.ts";
import { parseArguments } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";
import { flagsOf, route } from "./route.ts";
import { paint, print, processTerminal } from "./streams.ts";

async function perform(operation: Operation, words: string[]): Promise<number> {
  const { input, repo, json } = await parseArguments(operation, words);
  const output = await operation.run(input, createEnvironment({ directory: repo, terminal: processTerminal() }));
  await print("stdout", json ? JSON.stringify(output, null, 2) : operation.text(output, paint, input));
  return operation.exit?.(output) ?? EXIT.done;
}

async function report(error: unknown, flags: string[], operation?: Operation): Promise<number> {
  const failure = asFailure(error);
  const isUsage = failure.code === "usage" && operation;
  const message = isUsage ? `${failure.message} Run majordomus ${operation.command} --help.` : failure.message;
  if (
    flags.some((word, at) => /^--(json|format=json)$/.test(word) || word === "json" && flags[at - 1] === "--format")
  ) {
    await print("stdout", JSON.stringify({ error: { code: failure.code, message } }, null, 2));
  } else await print("stderr", `majordomus: ${message}`);
  if (process.env.MAJORDOMUS_DEBUG) console.error(error);
  return operation?.hook ? EXIT.done : EXIT[failure.kind];
}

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
