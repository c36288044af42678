// The package's main export. All that is exported here is kept in later releases.
import { asFailure, Failure } from "../../core/failure.ts";
import { clip, suggestion } from "../../core/text.ts";
import { call, exposedOperations, idOf } from "../exposure.ts";
import type { Operations } from "./operations.ts";

export { Failure, type Operations };

export interface RunOptions {
  /** A folder of the repository. By default the process's own. */
  cwd?: string;
  /** The whole environment, for git too. By default the process's own. */
  env?: Record<string, string | undefined>;
}

/**
 * Runs an operation in this process, and gives what its command prints with `--json`.
 * A blocked plan or a failed verification is a result. Where the command would print an error, this throws a `Failure`.
 */
export async function run<Id extends keyof Operations>(
  id: Id,
  input: Operations[Id]["input"],
  { cwd, env }: RunOptions = {},
): Promise<Operations[Id]["output"]> {
  try {
    const operations = await exposedOperations();
    const operation = operations.find((known) => idOf(known) === id);
    if (!operation) {
      const advice = suggestion(String(id), operations.map(idOf));
      throw new Failure("usage", "usage", `There is no operation named ${clip(String(id), 64)}. ${advice}`);
    }
    const { output } = await call(operation, input ?? {}, { directory: cwd, variables: env });
    // As on the other surfaces, a member is absent and never undefined.
    return JSON.parse(JSON.stringify(output));
  } catch (error) {
    throw asFailure(error);
  }
}
