// Runs one operation for the command line. It knows no registry, so a bundle of one command stays small.
import process from "node:process";
import { asFailure, EXIT } from "../../core/failure.ts";
import type { Operation } from "../../features/operation.ts";
import { createEnvironment } from "../../host/environment.ts";
import { paint, print, processTerminal } from "../../host/streams.ts";
import { parseArguments } from "./arguments.ts";
import { flagsOf } from "./route.ts";

export async function perform(operation: Operation, words: string[], forms: string[] = []): Promise<number> {
  // A fault in a callback has no caller to catch it, and the runtime would print its stack.
  process.once("uncaughtException", async (error) => process.exit(await report(error, [], operation)));
  const { input, repo, json } = await parseArguments(operation, words, forms);
  const output = await operation.run(input, createEnvironment({ directory: repo, terminal: processTerminal() }));
  await print("stdout", json ? JSON.stringify(output, null, 2) : operation.text(output, paint, input));
  return operation.exit?.(output) ?? EXIT.done;
}

export async function report(error: unknown, flags: string[], operation?: Operation): Promise<number> {
  const failure = asFailure(error);
  const isUsage = failure.code === "usage" && operation;
  const message = isUsage ? `${failure.message} Run majordomus ${operation.command} --help.` : failure.message;
  const wantsJson = failure.code !== "output_failed"
    && flags.some((word, at) => /^--(json|format=json)$/.test(word) || word === "json" && flags[at - 1] === "--format");
  const text = wantsJson
    ? JSON.stringify({ error: { code: failure.code, message } }, null, 2)
    : `majordomus: ${message}${failure.kind === "usage" ? "" : ` [${failure.code}]`}`;
  // There is nowhere left to report a failure to report.
  await print(wantsJson ? "stdout" : "stderr", text).catch(() => {});
  if (process.env.MAJORDOMUS_DEBUG) console.error(error);
  return operation?.hook ? EXIT.done : EXIT[failure.kind];
}

/** Runs a command line that is known to start with this operation's command. */
export function runAlone(operation: Operation, argv: string[]): Promise<number> {
  const words = argv.slice(operation.command.split(" ").length);
  return perform(operation, words).catch((error) => report(error, flagsOf(words), operation));
}
