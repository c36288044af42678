import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { type Operation, parseInput } from "../../features/operation.ts";
import { COMMON, type Member, membersOf } from "./members.ts";

export interface Invocation {
  input: Record<string, unknown>;
  repo?: string;
  json: boolean;
}

/** What cmd-ts gives for a member, as the schema expects it. Undefined when it was not given. */
function value({ type }: Member, given: unknown): unknown {
  if (given === false || Array.isArray(given) && given.length === 0) return undefined;
  if (type === "string" && Array.isArray(given)) return given.join(" ");
  return type === "number" && typeof given === "string" && given.trim() ? Number(given) : given;
}

/** Writes each `--flag value` as one word, so that a value may start with a dash, as a list item does. */
function joined(words: string[], members: Member[]): string[] {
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

/**
 * A hook's line and most daily ones are only `--switch` and `--flag=word`, each given once, which is not worth the time
 * that the parser takes to load.
 */
function plainOptions(words: string[], members: Member[]): Record<string, unknown> | undefined {
  const options: Record<string, unknown> = {};
  for (const word of words) {
    const [, spelling, text] = /^(--[a-z-]+)(?:=([\w-]+))?$/.exec(word) ?? [];
    const member = members.find((known) => known.spelling === spelling);
    if (member?.type !== (text ? "string" : "boolean") || member.name in options) return undefined;
    options[member.name] = text ?? true;
  }
  return options;
}

/** `forms` are the flags that pick a form of the same command. They serve only to explain a slip. */
export async function parseArguments(operation: Operation, words: string[], forms: string[]): Promise<Invocation> {
  const input = v.strictObject({ ...operation.input.entries, ...COMMON });
  const members = membersOf({ ...operation, input });
  const paired = joined(words, members);
  const parsed = plainOptions(paired, members)
    ?? await (await import("./parser.ts")).parseWords({
      name: operation.command,
      members,
      forms,
      takesWords: operation.takesWords,
    }, paired);
  const given = members.map((member) => [member.name, value(member, parsed[member.name])]);
  const { repo, json, format, help: _, ...rest } = parseInput(
    input,
    Object.fromEntries(given.filter(([, found]) => found !== undefined)),
    (name) => members.find((member) => member.name === name)!.spelling,
  );
  return { input: rest, repo, json: json === true || format === "json" };
}
