// Runs one operation for the command line. It knows no registry, so a bundle of one command stays small.
import process from "node:process";
import { asFailure, EXIT } from "../../core/failure.ts";
import { createEnvironment } from "../../host/environment.ts";
import type { Operation } from "../../operations/operation.ts";
import { parseArguments } from "./arguments.ts";
import { flagsOf } from "./route.ts";
import { paint, print, processTerminal } from "./streams.ts";

export async function perform(operation: Operation, words: string[]): Promise<number> {
  const { input, repo, json } = await parseArguments(operation, words);
  const output = await operation.run(input, createEnvironment({ directory: repo, terminal: processTerminal() }));
  await print("stdout", json ? JSON.stringify(output, null, 2) : operation.text(output, paint, input));
  return operation.exit?.(output) ?? EXIT.done;
}

export async function report(error: unknown, flags: string[], operation?: Operation): Promise<number> {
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

/** Runs a command line that is known to start with this operation's command. */
export function runAlone(operation: Operation, argv: string[]): Promise<number> {
  const words = argv.slice(operation.command.split(" ").length);
  return perform(operation, words).catch((error) => report(error, flagsOf(words), operation));
}
