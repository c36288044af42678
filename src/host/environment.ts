import { resolve } from "node:path";
import process from "node:process";
import type { Checkout } from "./checkout.ts";
import { configOf, type GitConfig } from "./git/config.ts";
import type { Repository } from "./git/repository.ts";
import { type Variables, withPlainNames } from "./git/variables.ts";
import { type Terminal, UNATTENDED } from "./terminal.ts";

/** All that an operation gets from outside. One serves one call: it remembers what git told it. */
export interface Environment {
  directory: string;
  variables: Variables;
  terminal: Terminal;
  /** An agent is waiting, and will end this process when its time is up. */
  isHurried: boolean;
  /** The call came over MCP or HTTP, so what it names is not a person's word. */
  isServed: boolean;
  now(): Date;
  repository(): Promise<Repository>;
  checkout(): Promise<Checkout>;
  config(): Promise<GitConfig>;
}

export type EnvironmentOptions = Partial<
  Pick<Environment, "directory" | "variables" | "terminal" | "isHurried" | "isServed" | "now">
>;

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => made ??= make();
}

/** Does nothing until it is asked. Pass an environment as the options for a fresh view of the same place. */
export function createEnvironment(options: EnvironmentOptions = {}): Environment {
  const { variables = withPlainNames(process.env, process.platform), terminal = UNATTENDED, now = () => new Date() } =
    options;
  const { isHurried = false, isServed = false } = options;
  const directory = resolve(options.directory ?? ".");
  // Loaded on demand: the banner runs no git.
  const repository = once(async () => (await import("./git/repository.ts")).openRepository(directory, variables));
  return {
    directory,
    variables,
    terminal,
    isHurried,
    isServed,
    now,
    repository,
    checkout: once(async () =>
      (await import("../workspace/state/follow-branch.ts")).openWithBranchWork(await repository(), isHurried)
    ),
    config: async () => configOf((await repository()).git),
  };
}
