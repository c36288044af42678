import { Failure } from "../../core/failure.js";
import type { Operations } from "./operations.js";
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
export declare function run<Id extends keyof Operations>(id: Id, input: Operations[Id]["input"], { cwd, env }?: RunOptions): Promise<Operations[Id]["output"]>;
