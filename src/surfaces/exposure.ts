// The operations as programs call them, over MCP, HTTP and the library, with nobody at a terminal.
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import * as v from "valibot";
import { type Operation, parseInput } from "../features/operation.ts";
import { loadAll } from "../features/registry.ts";
import { type Invocation, invocationOf, UNATTENDED } from "../host/invocation.ts";

function withoutInputs(operation: Operation, members: true | string[] = []): Operation {
  const withheld = Array.isArray(members) ? members : [];
  const entries = Object.entries(operation.input.entries).filter(([name]) => !withheld.includes(name));
  return { ...operation, input: v.strictObject(Object.fromEntries(entries)), positional: [] };
}

/** What the library offers. */
export async function exposedOperations(): Promise<Operation[]> {
  return (await loadAll()).filter(({ commandLineOnly, hook }) => commandLineOnly !== true && !hook)
    .map((operation) => withoutInputs(operation, operation.commandLineOnly));
}

/** What MCP and HTTP offer. */
export async function servedOperations(): Promise<Operation[]> {
  return (await exposedOperations()).map((operation) => ({
    ...withoutInputs(operation, operation.notServed),
    run: (input, invocation) => operation.run(input, { ...invocation, isServed: true }),
  }));
}

/** What tool names, routes and operation ids are made of. `handover --list` has the words `handover` and `list`. */
export const wordsOf = ({ command }: Operation): string[] => command.split(/ -*/);

/** Its name in OpenAPI and in the library, such as `continuity.plan`. */
export const idOf = (operation: Operation): string => wordsOf(operation).join(".");

/** A call starts several git processes and may hold a whole store, so a burst of calls takes turns. */
const AT_ONCE = 8;
const waiting: (() => void)[] = [];
let running = 0;

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (running < AT_ONCE) running++;
  else await new Promise<void>((go) => waiting.push(go));
  try {
    return await work();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

export type CallPlace = Pick<Partial<Invocation>, "directory" | "variables">;

export interface Answer {
  input: Record<string, unknown>;
  output: unknown;
  /** What the command line would have printed on standard error. */
  notices: string[];
}

/** Each call has an environment of its own, so it sees the repository as it is now. */
export async function call(operation: Operation, given: unknown, { directory, variables }: CallPlace): Promise<Answer> {
  const input = parseInput(operation.input, given);
  const notices: string[] = [];
  const terminal = { ...UNATTENDED, notice: (text: string) => void notices.push(text) };
  const output = await inTurn(() => operation.run(input, invocationOf({ directory, variables, terminal })));
  return { input, output, notices };
}

/**
 * Rules that JSON Schema lacks, or that clients read in differing ways, are left out. The server checks them anyway.
 */
export function jsonSchemaOf(schema: GenericSchema, typeMode: "input" | "output"): JsonSchema {
  const { $schema: _, ...converted } = toJsonSchema(schema, {
    target: "draft-2020-12",
    typeMode,
    errorMode: "ignore",
    // We use a title for the placeholder in a flag's help, which means nothing to a client.
    ignoreActions: ["regex", "title"],
  });
  return converted;
}
