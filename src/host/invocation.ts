import { resolve } from "node:path";
import process from "node:process";
import { type Variables, withPlainNames } from "./git/variables.ts";
import { type Terminal, UNATTENDED } from "./terminal.ts";

/** All that an operation gets from outside, besides its input. */
export interface Invocation {
  directory: string;
  variables: Variables;
  terminal: Terminal;
  /** An agent is waiting, and will end this process when its time is up. */
  isHurried: boolean;
  /** The call came over MCP or HTTP, so what it names is not a person's word. */
  isServed: boolean;
  /** The clock. Tests set their own. */
  now(): Date;
}

/** What is not given is that of this process, with nobody at a terminal. */
export function invocationOf(given: Partial<Invocation> = {}): Invocation {
  return {
    directory: resolve(given.directory ?? "."),
    variables: given.variables ?? withPlainNames(process.env, process.platform),
    terminal: given.terminal ?? UNATTENDED,
    isHurried: given.isHurried ?? false,
    isServed: given.isServed ?? false,
    now: given.now ?? (() => new Date()),
  };
}
