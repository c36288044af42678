// Turns the words after a command into that operation's input.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { type Operation, parseInput } from "../../features/operation.ts";
import { COMMON, type Member, membersOf } from "./members.ts";

export interface ParsedArguments {
  input: Record<string, unknown>;
  repo?: string;
  json: boolean;
}

/** What cmd-ts gives for a member, as the schema expects it. Undefined when it was not given. */
function asInputValue({ type }: Member, given: unknown): unknown {
  if (given === false || Array.isArray(given) && given.length === 0) return undefined;
  if (type === "string" && Array.isArray(given)) return given.join(" ");
  return type === "number" && typeof given === "string" && given.trim() ? Number(given) : given;
}

/** Writes each `--flag value` as one word, so that a value may start with a dash, as a list item does. */
function withJoinedValues(words: string[], members: Member[]): string[] {
  const flags = new Map(members.map((member) => [member.spelling, member]));
  const result: string[] = [];
  for (let at = 0; at < words.length; at++) {
    if (words[at] === "--") return [...result, ...words.slice(at)];
    const member = words[at].startsWith("--") ? flags.get(words[at]) : undefined;
    if (!member || member.type === "boolean") result.push(words[at]);
    else if (at + 1 < words.length && !(words[at + 1].startsWith("--") && flags.has(words[at + 1]))) {
      result.push(`${words[at]}=${words[++at]}`);
    } else throw new Failure("usage", "usage", `${words[at]} needs a value.`);
  }
  return result;
}

/** cmd-ts takes an empty value for none, so `done --branch "$UNSET"` would end the work of this branch. */
function refuseEmpty(words: string[], members: Member[], { entries }: Operation["input"]): string[] {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const empty = members.find(({ name, spelling, type }) =>
    type === "string" && flags.includes(`${spelling}=`) && !v.is(entries[name], "")
  );
  if (empty) throw new Failure("usage", "usage", `${empty.spelling} needs a value.`);
  return words;
}

/**
 * Hooks and scripts give only known flags, each once and with a plain word for a value. Loading the parser for those would
 * add up to a tenth to their time. Undefined for any other words.
 */
function plainFlags(words: string[], members: Member[]): Record<string, unknown> | undefined {
  const parsed: Record<string, unknown> = {};
  for (const word of words) {
    const [, spelling, value] = /^(--[a-z-]+)(?:=(\w[\w-]*))?$/.exec(word) ?? [];
    const member = members.find((one) => one.spelling === spelling && one.type === (value ? "string" : "boolean"));
    if (!member || member.name in parsed) return undefined;
    parsed[member.name] = value ?? true;
  }
  return parsed;
}

/** `forms` are the flags that pick a form of the same command. They are used only to suggest a correction. */
export async function parseArguments(operation: Operation, words: string[], forms: string[]): Promise<ParsedArguments> {
  const input = v.strictObject({ ...operation.input.entries, ...COMMON });
  const members = membersOf({ ...operation, input });
  const grammar = { name: operation.command, members, forms, takesWords: operation.takesWords };
  const joined = refuseEmpty(withJoinedValues(words, members), members, input);
  const parsed = plainFlags(joined, members) ?? await (await import("./parser.ts")).parseWords(grammar, joined);
  const given = members.map((member) => [member.name, asInputValue(member, parsed[member.name])]);
  const { repo, json, format, help: _, ...rest } = parseInput(
    input,
    Object.fromEntries(given.filter(([, found]) => found !== undefined)),
    (name) => members.find((member) => member.name === name)!.spelling,
  );
  return { input: rest, repo, json: json === true || format === "json" };
}
