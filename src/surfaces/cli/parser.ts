import { array, command, flag, multioption, option, optional, parse, positional, string } from "cmd-ts";
import { Failure } from "../../core/failure.ts";
import { nearest } from "../../core/suggest.ts";
import { clip } from "../../core/text.ts";
import type { Member } from "./members.ts";

type Parser = Parameters<typeof command>[0]["args"][string];

function parser({ spelling, type, positional: isArgument }: Member): Parser {
  const long = spelling.slice(2);
  if (isArgument) return positional({ type: optional(string) });
  if (type === "boolean") return flag({ long });
  return type === "array" ? multioption({ long, type: array(string) }) : option({ long, type: optional(string) });
}

function complaint(error: { message: string; nodes: { raw: string }[] }, members: Member[]): string {
  const name = error.nodes[0]?.raw.split(/[= ]/)[0] ?? "";
  const flags = members.filter((member) => !member.positional).map((member) => member.spelling);
  if (flags.includes(name)) return `${name}: ${error.nodes.length > 1 ? "give it once" : "it takes no value"}.`;
  if (!name.startsWith("-")) return "There is one argument too many. Put quotes around text that holds spaces.";
  const near = nearest(name, flags);
  return `There is no flag ${clip(name, 24)}.${near ? ` Did you mean ${near}?` : ""}`;
}

/** What was given for each member, by its name. */
export async function parseWords(name: string, members: Member[], words: string[]): Promise<Record<string, unknown>> {
  const args = Object.fromEntries(members.map((member) => [member.name, parser(member)]));
  const parsed = await parse(command({ name, args, handler: () => {} }), words);
  if (parsed._tag === "error") throw new Failure("usage", "usage", complaint(parsed.error.errors[0], members));
  return parsed.value;
}
