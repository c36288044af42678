// How a feature declares a command, and how any surface checks the input for one.
import * as v from "valibot";
import { Failure } from "../core/failure.ts";
import { clip, type Paint, suggestion } from "../core/text.ts";
import type { Invocation } from "../host/invocation.ts";

type InputSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>;

/** One thing that the product does. Its flags, MCP tool, HTTP route and manual entry all derive from this. */
export interface Operation<Input extends InputSchema = InputSchema, Output extends v.GenericSchema = v.GenericSchema> {
  /** As typed after `majordomus`, such as `continuity plan` or `handover --list`. It is the key in the registry. */
  command: string;
  /** One line. */
  summary: string;
  /** More for `--help` and the manual. */
  details?: string;
  /** A whole command line. */
  example: string;
  /** A query changes nothing that a later call could see. */
  kind: "query" | "command";
  /** It reaches a git remote. */
  network?: true;
  /** Kept off MCP, HTTP and the library: the whole operation, or only the input members listed. */
  commandLineOnly?: true | string[];
  /** Input members that the library has too, but not MCP or HTTP, where the caller may be an agent. */
  notServed?: string[];
  /** An agent runs it as a hook: it exits 0 whatever happens. */
  hook?: true;
  /** Members are snake_case and become kebab-case flags. Give each a description with `described`. */
  input: Input;
  /** The members that the command line takes as arguments, in order. */
  positional?: string[];
  /** The one argument is all the words that follow the command, so it needs no quotes. */
  takesWords?: true;
  output: Output;
  run(input: v.InferOutput<Input>, invocation: Invocation): Promise<v.InferOutput<Output>>;
  /** The exit status for a result. 0 when absent. */
  exit?(output: v.InferOutput<Output>): number;
  /** The result for a person. Empty prints nothing. */
  text(output: v.InferOutput<Output>, paint: Paint, input: v.InferOutput<Input>): string;
}

export function defineOperation<Input extends InputSchema, Output extends v.GenericSchema>(
  operation: Operation<Input, Output> & {
    commandLineOnly?: true | NoInfer<keyof Input["entries"]>[];
    notServed?: NoInfer<keyof Input["entries"]>[];
    positional?: NoInfer<keyof Input["entries"]>[];
  },
): Operation<Input, Output> {
  return operation;
}

type Described<Schema extends v.GenericSchema> = v.GenericSchema<v.InferInput<Schema>, v.InferOutput<Schema>>;

/** An input member with its help. `placeholder` names its value there, as in `--record ID`. */
export function described<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
  placeholder?: string,
): Described<Schema> {
  const withHelp = v.pipe(schema, v.description(description));
  return placeholder ? v.pipe(withHelp, v.title(placeholder)) : withHelp;
}

/** An optional switch. */
export function flag(description: string): v.OptionalSchema<v.GenericSchema<boolean>, undefined> {
  return v.optional(described(v.boolean(), description));
}

/** An optional text. */
export function option(placeholder: string, description: string): v.OptionalSchema<v.GenericSchema<string>, undefined> {
  return v.optional(described(v.string(), description, placeholder));
}

/** An optional whole number of at least `least`. */
export function amount(description: string, least = 1): v.OptionalSchema<v.GenericSchema<number>, undefined> {
  const rule = `must be a whole number of at least ${least}`;
  return v.optional(described(v.pipe(v.number(rule), v.integer(rule), v.minValue(least, rule)), description, "N"));
}

function problem(issue: v.BaseIssue<unknown>, known: string[], spell: (member: string) => string): string {
  const member = issue.path?.[0].key;
  if (typeof member !== "string") return "The input must be an object.";
  if (!known.includes(member)) return `There is no input named ${clip(member, 40)}. ${suggestion(member, known)}`;
  if (issue.input === undefined) return `${spell(member)} is required.`;
  // Valibot's own messages repeat the value, which may be a secret. Ours are written to follow the member's name.
  if (!issue.message.startsWith("Invalid ")) return `${spell(member)} ${issue.message}.`;
  const expected = issue.expected?.replace(/["()]/g, "").replaceAll(" | ", ", ") ?? issue.type;
  return `${spell(member)} must be ${expected.includes(",") ? "one of " : ""}${expected}.`;
}

/** Checks unknown input once, at the edge. `spell` writes a member as the surface's user knows it. */
export function parseInput<Input extends InputSchema>(
  schema: Input,
  input: unknown,
  spell: (member: string) => string = (member) => member,
): v.InferOutput<Input> {
  const parsed = v.safeParse(schema, input, { abortEarly: true });
  if (!parsed.success) {
    throw new Failure("usage", "usage", problem(parsed.issues[0], Object.keys(schema.entries), spell));
  }
  // No path or argument to git can hold a NUL, and MCP or HTTP could deliver one.
  const [member] = Object.entries(parsed.output).find(([, value]) => String(value).includes("\0")) ?? [];
  if (member) throw new Failure("usage", "usage", `${spell(member)} holds a NUL character. Remove it.`);
  return parsed.output;
}
