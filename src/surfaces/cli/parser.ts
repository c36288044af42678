// Parses words with cmd-ts, and words its errors so that they never repeat a value, which may be a secret.
import {
  array,
  command,
  flag,
  multioption,
  option,
  optional,
  parse,
  positional,
  restPositionals,
  string,
} from "cmd-ts";
import { Failure } from "../../core/failure.ts";
import { clip, nearest } from "../../core/text.ts";
import type { Member } from "./members.ts";

type Parser = Parameters<typeof command>[0]["args"][string];

function parserFor({ spelling, type, positional: isArgument }: Member, takesWords?: boolean): Parser {
  const long = spelling.slice(2);
  if (isArgument) return takesWords ? restPositionals({ type: string }) : positional({ type: optional(string) });
  if (type === "boolean") return flag({ long });
  return type === "array" ? multioption({ long, type: array(string) }) : option({ long, type: optional(string) });
}

interface Grammar {
  name: string;
  members: Member[];
  forms: string[];
  takesWords?: boolean;
}

function explainExtraWord(word: string, { name, members, forms }: Grammar): string {
  const flags = [...forms, ...members.map(({ spelling }) => spelling)];
  if (flags.includes(`--${word}`)) return `${word} is a flag here. Did you mean --${word}?`;
  if (members.some(({ positional }) => positional) || members.some(({ placeholder }) => placeholder === "TEXT")) {
    const cause = members[0].positional ? "There is one argument too many" : `${name} takes text only after a flag`;
    return `${cause}. Put quotes around text that holds spaces.`;
  }
  const near = members.find(({ placeholder }) => placeholder === "ID" && /^[0-9a-f]{4,32}$/.test(word));
  return `${name} takes no argument.${near ? ` Did you mean ${near.spelling} ${word}?` : ""}`;
}

function explainError({ nodes }: { nodes: { raw: string; type: string }[] }, grammar: Grammar): string {
  const { name: command, members, forms } = grammar;
  if (!/Option/.test(nodes[0]?.type)) return explainExtraWord(nodes[0]?.raw ?? "", grammar);
  const [name] = nodes[0].raw.split(/[= ]/);
  if (!name.startsWith("--")) {
    return "Flags have long names only, such as --json. Put -- before an argument that starts with a dash.";
  }
  const flags = members.filter((member) => !member.positional).map((member) => member.spelling);
  if (flags.includes(name)) return `${name}: ${nodes.length > 1 ? "give it once" : "it takes no value"}.`;
  if (forms.includes(name)) return `${name} cannot be added to ${command}.`;
  const near = [...flags, ...forms].find((known) => known.startsWith(name)) ?? nearest(name, [...flags, ...forms]);
  return `There is no flag ${clip(name, 24)}.${near ? ` Did you mean ${near}?` : ""}`;
}

/** What was given for each member, by its name. */
export async function parseWords(grammar: Grammar, words: string[]): Promise<Record<string, unknown>> {
  // The parser of all remaining words has to come after those of the flags.
  const members = grammar.takesWords ? grammar.members.toReversed() : grammar.members;
  const args = Object.fromEntries(members.map((member) => [member.name, parserFor(member, grammar.takesWords)]));
  const parsed = await parse(command({ name: grammar.name, args, handler: () => {} }), words);
  if (parsed._tag === "error") throw new Failure("usage", "usage", explainError(parsed.error.errors[0], grammar));
  return parsed.value;
}
