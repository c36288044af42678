import { lines } from "../../core/text.ts";
import type { Operation } from "../../features/operation.ts";
import { paint, textWidth } from "../../host/streams.ts";
import { formsOf, GROUPS, PURPOSE, stemOf, summaryOf, TOPICS, wordsAfter } from "./commands.ts";
import { COMMON_MEMBERS, explanation, type Member, membersOf, usageOf, written } from "./members.ts";

type Row = [name: string, about: string];

function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S(.{0,${Math.max(width, 20) - 2}}\\S)?(?= |$)|\\S+`, "g")) ?? [];
}

const widest = (rows: Row[]): number => Math.max(...rows.map(([name]) => name.length));

/** A blank line, a heading and two columns. Nothing when there are no rows. */
function section(heading: string, rows: Row[], left = widest(rows)): string[] {
  const laidOut = rows.flatMap(([name, about]) =>
    wrapped(about, textWidth() - left - 4).map((line, at) =>
      `  ${at === 0 ? paint("cyan", name.padEnd(left)) : " ".repeat(left)}  ${line}`
    )
  );
  return rows.length === 0 ? [] : ["", paint("bold", `${heading}:`), ...laidOut];
}

const memberRows = (members: Member[]): Row[] => members.map((member) => [written(member), explanation(member)]);

const commandRows = (before: string[], words: string[]): Promise<Row[]> =>
  Promise.all(words.map(async (word): Promise<Row> => [word, await summaryOf([...before, word].join(" "))]));

const usage = (line: string): string[] => ["", `${paint("bold", "Usage:")} ${line}`];

export async function commandHelp(operation: Operation): Promise<string> {
  const { command, summary, details, example } = operation;
  const members = membersOf(operation);
  const stem = stemOf(command);
  const forms = await commandRows(stem, formsOf(command).filter((form) => !command.endsWith(form)));
  return lines(
    wrapped(`${summary}.`, textWidth()),
    usage(usageOf(operation)),
    details !== undefined && ["", ...wrapped(details, textWidth())],
    section("Arguments", memberRows(members.filter(({ positional }) => positional))),
    section("Flags", memberRows([...members.filter(({ positional }) => !positional), ...COMMON_MEMBERS])),
    section("Other forms", forms.map(([form, about]) => [[...stem, form].join(" "), about])),
    ["", paint("bold", "Example:"), `  ${example}`],
  );
}

export async function groupHelp(words: string[]): Promise<string> {
  const group = words.join(" ");
  return lines(
    `${GROUPS[group]}.`,
    usage(`majordomus ${group} COMMAND [FLAGS]`),
    section("Commands", await commandRows(words, wordsAfter(words))),
    ["", `For its flags and an example, run majordomus ${group} COMMAND --help.`],
  );
}

export async function overview(): Promise<string> {
  const topics = await Promise.all(Object.values(TOPICS).map((words) => commandRows([], words)));
  const withCommands = ([word, about]: Row): Row =>
    Object.hasOwn(GROUPS, word) ? [word, `${about}: ${wordsAfter([word]).join(", ")}`] : [word, about];
  return lines(
    wrapped(PURPOSE, textWidth()),
    usage("majordomus COMMAND [FLAGS], or majordomus --version"),
    ...Object.keys(TOPICS).map((heading, at) => section(heading, topics[at].map(withCommands), widest(topics.flat()))),
    ["", "For its flags and an example, run majordomus COMMAND --help."],
  );
}
