// The words that a shell offers on Tab. The scripts of `completions` ask each time, so they never go stale.
import { configOf } from "../../host/git/config.ts";
import { Git } from "../../host/git/git.ts";
import { invocationOf } from "../../host/invocation.ts";
import { COMMANDS, formsOf, stemOf, summaryOf, wordsAfter } from "./commands.ts";
import { COMMON_MEMBERS, type Member, membersOf } from "./members.ts";
import { route } from "./route.ts";

/** An answer of only this word tells the shell to complete a path itself. */
const PATHS = ":paths";

const matching = (words: string[], start: string): string[] => words.filter((word) => word.startsWith(start));

/** Empty outside a repository. */
const remotes = (): Promise<string[]> =>
  configOf(new Git(".", invocationOf().variables)).then((config) => config.remotes(), () => []);

async function values({ name, placeholder, choices }: Member, start: string, prefix = ""): Promise<string[]> {
  if (["FILE", "DIR", "PATHS"].includes(placeholder)) return [PATHS];
  const known = name === "remote" ? (await remotes()).filter((remote) => /^[\w./-]+$/.test(remote)) : choices ?? [];
  return matching(known, start).map((word) => prefix + word);
}

function commands(before: string[], words: string[]): Promise<string[]> {
  return Promise.all(words.map(async (word) => `${word}\t${await summaryOf([...before, word].join(" "))}`));
}

async function candidates(typed: string[], current: string): Promise<string[]> {
  const { words, command, rest } = route(typed, Object.keys(COMMANDS));
  const members = [...command ? membersOf(await COMMANDS[command]()) : [], ...COMMON_MEMBERS];
  const flags = members.filter(({ positional }) => !positional);
  const valued = (word?: string): Member | undefined =>
    flags.find(({ spelling, type }) => spelling === word && type !== "boolean");

  const [name] = current.split("=");
  const [awaited, joined] = [valued(typed.at(-1)), name !== current && valued(name)];
  if (awaited) return values(awaited, current);
  if (joined) return values(joined, current.slice(name.length + 1), `${name}=`);
  if (!current.startsWith("-")) {
    if (!command) return commands(words, matching(wordsAfter(words), current));
    const given = rest.filter((word, at) => !word.startsWith("-") && !valued(rest[at - 1]));
    const argument = members.filter(({ positional }) => positional)[given.length];
    if (argument) return values(argument, current);
  }
  const unused = flags.filter(({ spelling, type }) => type === "array" || !rest.includes(spelling));
  const isPlain = command !== undefined && stemOf(command).join(" ") === command;
  return [
    ...unused.filter(({ spelling }) => spelling.startsWith(current))
      .map(({ spelling, description }) => `${spelling}\t${description}`),
    ...isPlain ? await commands(stemOf(command), matching(formsOf(command), current)) : [],
  ];
}

/** `words` end with the one at the cursor. Each line is a candidate, then a tab and its description if it has one. */
export async function complete(words: string[]): Promise<string> {
  const typed = words.slice(words[0] === "help" ? 1 : 0, -1);
  // Bash makes a word of the equals sign in `--flag=value`.
  const current = words.at(-1)?.replace(/^=$/, "") ?? "";
  return (await candidates(typed.filter((word) => word !== "="), current)).join("\n");
}
