// What is particular to `leave --to`: saying what goes to the teammate, and asking first.
import { brief, cited } from "../../core/briefing/phrases.ts";
import { describeAmount } from "../../core/carry/limits.ts";
import type { RecordContent } from "../../core/codec/content.ts";
import { isSettling } from "../../core/codec/decode.ts";
import { deviceName } from "../../core/device-name.ts";
import { Failure } from "../../core/failure.ts";
import { NONE } from "../../core/handover/sections.ts";
import { listedWords } from "../../core/record/summary.ts";
import { count, firstOf, lines } from "../../core/text.ts";
import { isYes } from "../../host/invocation.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Recipient } from "../privacy/readers.ts";

const MOST_NAMED = 10;

const named = (what: string, items: string[], total = items.length): string[] =>
  total > 0
    ? [`${what}:`, ...firstOf(items.map((item) => brief(item, 100)), MOST_NAMED, total).map((row) => `  ${row}`)]
    : [];

/** As rows of text. */
export function whatGoes(content: RecordContent): string[] {
  const { source, task, decisions, questions, code } = content;
  const titles = decisions.filter((one) => !isSettling(one)).map(({ title }) => title);
  const { changed = [], changed_total } = source;
  return [
    `The handover: ${cited(listedWords({ ...content, quotes: undefined }).objective, 100)}`,
    ...task ? [`Its task: ${cited(task.title, 100)}`] : [],
    ...named(count(titles.length, "decision"), titles),
    ...named(count(questions.length, "question"), questions.map(({ text }) => text)),
    ...code ? [`The code: ${describeAmount(code)}`] : [],
    ...named(
      code ? "The changed files" : "The names of the changed files, and not their content",
      changed,
      changed_total,
    ),
  ];
}

export function describeHandOver(
  { name, devices, goes }: Pick<Recipient, "name" | "devices"> & { goes: string[] },
): string[] {
  const which = devices.map((device) => brief(deviceName(device), 40)).join(", ");
  return [`What ${cited(name, 64)} gets, on ${which}:`, ...goes.map((row) => `  ${row}`)];
}

/** Gives whether the person was shown the list. Nothing has been stored yet, so a refusal leaves only the handover. */
export async function confirmHandOver(
  { terminal }: Workspace,
  recipient: Recipient,
  content: RecordContent,
): Promise<boolean> {
  const { objective, next } = listedWords({ ...content, quotes: undefined });
  if (!next && !content.task && !objective.replace(NONE, "")) {
    const cause = "This work has no written handover, and quotations never go to a teammate. Nothing was published.";
    throw new Failure("declined", "handover_empty", `${cause} Add --objective, --state and --next.`);
  }
  if (!terminal.interactive) return false;
  terminal.notice(lines(describeHandOver({ ...recipient, goes: whatGoes(content) })));
  if (await isYes(terminal, "Hand it over?")) return true;
  throw new Failure("declined", "not_confirmed", "Nothing was handed over. The handover is saved here.");
}
