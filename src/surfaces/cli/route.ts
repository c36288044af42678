// Finds the command that a command line names, without loading any.

export interface Route {
  /** The leading words, which name a command or a group of them. */
  words: string[];
  /** The longest command that matches. */
  command?: string;
  /** What is left for that command to parse. */
  rest: string[];
}

/** The words before `--`, among which flags are looked for. */
export const flagsOf = (argv: string[]): string[] => argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;

/** Common flags may stand before the command, as git's `-C` does. */
function commandFirst(argv: string[]): string[] {
  let at = 0;
  while (/^--(repo|format|json)(=|$)/.test(argv[at] ?? "")) at += /^--(repo|format)$/.test(argv[at]) ? 2 : 1;
  const after = argv.slice(at);
  const end = after.findIndex((word) => word.startsWith("-"));
  return end < 0 ? [...after, ...argv.slice(0, at)] : after.toSpliced(end, 0, ...argv.slice(0, at));
}

export function route(given: string[], commands: string[]): Route {
  const argv = commandFirst(given);
  const end = argv.findIndex((word) => word.startsWith("-"));
  const words = end < 0 ? argv : argv.slice(0, end);
  const flags = flagsOf(argv);
  const [parts] = commands.map((command) => command.split(" "))
    .filter((parts) => parts.every((part, at) => part.startsWith("--") ? flags.includes(part) : words[at] === part))
    .sort((a, b) => b.length - a.length);
  if (!parts) return { words, rest: argv.slice(words.length) };
  const rest = [...argv];
  for (const part of parts) rest.splice(rest.indexOf(part), 1);
  return { words, command: parts.join(" "), rest };
}
