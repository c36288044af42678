import { array, command, flag, multioption, option, optional, parse, positional, string } from "cmd-ts";
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { nearest } from "../../core/suggest.ts";
import { clip } from "../../core/text.ts";
import {
  described,
  flag as switchOption,
  type Operation,
  option as textOption,
  parseInput,
} from "../../operations/operation.ts";
import { type Member, membersOf } from "./members.ts";

/** The flags that every command takes. */
export const COMMON = {
  repo: textOption("DIR", "Work in this repository instead of the current folder"),
  json: switchOption("Print one JSON value"),
  format: v.optional(described(v.picklist(["text", "json"]), "The same choice, by name", "FORMAT")),
  help: switchOption("Show this help"),
};

export interface Invocation {
  input: Record<string, unknown>;
  repo?: string;
  json: boolean;
}

type Parser = Parameters<typeof command>[0]["args"][string];

function parser({ spelling, type, positional: isArgument }: Member): Parser {
  const long = spelling.slice(2);
  if (isArgument) return positional({ type: optional(string) });
  if (type === "boolean") return flag({ long });
  return type === "array" ? multioption({ long, type: array(string) }) : option({ long, type: optional(string) });
}

/** What cmd-ts gives for a member, as the schema expects it. Undefined when it was not given. */
function value({ type }: Member, given: unknown): unknown {
  if (given === false || Array.isArray(given) && given.length === 0) return undefined;
  return type === "number" && typeof given === "string" && given.trim() ? Number(given) : given;
}

function complaint(error: { message: string; nodes: { raw: string }[] }, members: Member[]): string {
  const name = error.nodes[0]?.raw.split(/[= ]/)[0] ?? "";
  const flags = members.filter((member) => !member.positional).map((member) => member.spelling);
  if (flags.includes(name)) return `${name}: ${error.nodes.length > 1 ? "give it once" : "it takes no value"}.`;
  if (!name.startsWith("-")) return "There is one argument too many. Put quotes around text that holds spaces.";
  const near = nearest(name, flags);
  return `There is no flag ${clip(name, 24)}.${near ? ` Did you mean ${near}?` : ""}`;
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

export async function parseArguments(operation: Operation, words: string[]): Promise<Invocation> {
  const input = v.strictObject({ ...operation.input.entries, ...COMMON });
  const members = membersOf({ ...operation, input });
  const args = Object.fromEntries(members.map((member) => [member.name, parser(member)]));
  const parsed = await parse(command({ name: operation.command, args, handler: () => {} }), joined(words, members));
  if (parsed._tag === "error") throw new Failure("usage", "usage", complaint(parsed.error.errors[0], members));
  const given = members.map((member) => [member.name, value(member, parsed.value[member.name])]);
  const { repo, json, format, help: _, ...rest } = parseInput(
    input,
    Object.fromEntries(given.filter(([, found]) => found !== undefined)),
    (name) => members.find((member) => member.name === name)!.spelling,
  );
  return { input: rest, repo, json: json === true || format === "json" };
}
