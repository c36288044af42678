import { Failure } from "../../core/failure.ts";
import type { SavedHandover } from "../../core/results/notes.ts";
import type { Environment } from "../../host/environment.ts";
import { startAutoSync } from "../sync/start-auto-sync.ts";
import { asWarnings, cautionsFor } from "./cautions.ts";
import { fitHandover } from "./fit.ts";
import { authorHandover, type HandoverInput, typedHandover } from "./write-handover.ts";

/** The whole of `handover`: save it, warn of what would stop its publication, and let the automatic sync know. */
export async function handOver(env: Environment, input: HandoverInput): Promise<SavedHandover> {
  await env.checkout();
  const typed = await typedHandover(input, env);
  if (typed === undefined) {
    const remedy =
      "Send Objective, Current State and Next Action on standard input, or use --objective, --state and --next.";
    throw new Failure("declined", "handover_empty", `The handover is empty, so nothing was written. ${remedy}`);
  }
  const written = await authorHandover(typed, input, env);
  const { note, lines, notices, warnings: found } = input.fit ? await fitHandover(written, env) : written;
  const warnings = [...found, ...asWarnings(await cautionsFor(lines, env))];
  for (const notice of notices) env.terminal.notice(`note: ${notice}`);
  for (const warning of warnings) env.terminal.notice(`warning: ${warning}`);
  await startAutoSync(env, "handover");
  return { path: note.path, name: note.name, warnings, notices };
}
