// The commands that look back over the records.
import * as v from "valibot";
import { brief } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import { branchOf, diagnosticRows, isHidden, listing, NO_RECORD, recordRow } from "../../core/record/wording.ts";
import { type Match, Matches } from "../../core/search.ts";
import { count, lines, oneLine, type Paint, plainLines, quoted, short } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { TRUST_SENTENCES } from "../../core/trust.ts";
import { inRepository } from "../../workspace/open.ts";
import { withStore } from "../../workspace/store/open.ts";
import { phrase, RecordName } from "../inputs.ts";
import { amount, defineOperation, described, flag, option } from "../operation.ts";
import { readLog, SHOWN } from "./log.ts";
import { listRecords, showRecord } from "./records.ts";
import { Log, RecordList, Shown } from "./results.ts";
import { LISTED_MATCHES, searchAll } from "./search.ts";
import { logText, marksOf } from "./wording.ts";

const Words = v.pipe(v.string(), v.maxLength(256, "must be at most 256 characters"));

const LOG_INPUT = {
  record: option("ID", "Only the line that holds this record"),
  branch: option("NAME", "Only records written on this branch"),
  device: option("NAME", "Only records from this device, by its label or six or more digits of its node"),
  grep: v.optional(described(Words, "Only records whose handover, task or decisions hold this, in any case", "TEXT")),
  limit: amount(`Show the latest so many records of each line (${SHOWN.records} by default)`),
  lines: amount(`Show the latest so many lines (${SHOWN.lines} by default)`),
};

export const logCommand = defineOperation({
  command: "log",
  summary: "Draw the handovers so far, latest first, with a column for each device",
  example: "majordomus log --branch main",
  kind: "query",
  input: v.strictObject(LOG_INPUT),
  positional: ["record"],
  output: Log,
  run: inRepository(withStore(readLog)),
  text: logText,
});

export const continuityLogCommand = defineOperation({
  command: "continuity log",
  summary: "Draw the lines of work in the local store, latest first, with a column for each device",
  details: "Each row ends with the record's Next Action, or with the passage that --grep found. "
    + "A diverged line shows its heads and where they part, however old they are.",
  example: "majordomus continuity log --device laptop --grep 'rate limit'",
  kind: "query",
  input: v.strictObject(LOG_INPUT),
  positional: ["record"],
  output: Log,
  run: inRepository(withStore(readLog)),
  text: logText,
});

function matchRows({ kind, title, excerpt, record, device, branch, at, trust }: Match, paint: Paint): string[] {
  const place = [device ? deviceName(device) : "not published", branch, at?.slice(0, 10)].filter(Boolean).join(", ");
  const heading = [
    kind.padEnd(8),
    record && paint("yellow", short(record)),
    paint("dim", brief(place)),
    trust === "untrusted" && paint("red", "UNTRUSTED"),
  ];
  return [
    heading.filter(Boolean).join("  "),
    `  > ${brief(title, 110)}`,
    ...excerpt ? [`  > ${brief(excerpt, 200)}`] : [],
  ];
}

export const searchCommand = defineOperation({
  command: "search",
  summary: "Find decisions, handovers and questions, from any branch or machine",
  details: "It finds what holds all the words, in any order and letter case, best first. A word may also be a device, "
    + "a branch, an issue or the start of a record's id.",
  example: "majordomus search rounding invoice",
  kind: "query",
  input: v.strictObject({
    words: phrase("WORDS", "What to look for", 256),
    limit: amount(`Show at most this many (${LISTED_MATCHES} by default)`),
    untrusted: flag("Also search the records of signers that the trust list does not accept"),
  }),
  positional: ["words"],
  takesWords: true,
  output: Matches,
  run: inRepository(searchAll),
  text: ({ matches, total }, paint) =>
    lines(
      matches.flatMap((match) => matchRows(match, paint)),
      total === 0 && "Nothing matches.",
      total > matches.length && `${total - matches.length} more match. Add a word, or raise --limit.`,
    ),
});

const field = (name: string, value?: string): string | undefined => value && `${name.padEnd(11)}${oneLine(value)}`;
const passage = (text: string): string => quoted(plainLines(text).trim());

export const continuityShowCommand = defineOperation({
  command: "continuity show",
  summary: "Print one record whole: its signer and trust, source, task, handover and decisions",
  details: "The record is admitted again from its bytes. An untrusted signer's words are printed too, under a warning.",
  example: "majordomus continuity show 3fa9c1",
  kind: "query",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: Shown,
  run: inRepository(withStore(showRecord)),
  text({ record, public_key, producer, changed, task, handover, decisions }, paint) {
    const marks = marksOf(record, paint);
    const tree = record.working_tree === "dirty" ? count(record.changed_total, "uncommitted file") : "clean";
    return lines(
      `Record     ${paint("yellow", record.id)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`,
      `Trust      ${paint(record.trust === "untrusted" ? "red" : "bold", TRUST_SENTENCES[record.trust])}`,
      field("Device", deviceName(record.device.label)),
      field("Key", public_key),
      field("Published", `${record.published_at}, ${describeAge(record.age_minutes)}, by ${producer}`),
      field("Line", record.line),
      field("Continues", record.parent),
      field("Source", `${branchOf(record)}${isHidden(record) ? "" : ` at ${record.head ?? "no commit"}`}, ${tree}`),
      field("Task", task && `${task.title} (${[task.id, task.profile, task.outcome].filter(Boolean).join(", ")})`),
      field("Scope", task?.scope?.join(", ")),
      field("Issue", handover.issue),
      field("Milestone", handover.milestone),
      listing("Uncommitted:", changed, oneLine, Infinity),
      ["", paint("bold", "Handover"), passage(handover.body)],
      decisions.flatMap(({ title, text }) => ["", paint("bold", "Decision"), passage(`${title}\n${text}`)]),
    );
  },
});

const LISTED = 30;

export const continuityRecordsCommand = defineOperation({
  command: "continuity records",
  summary: "List the admitted records of the local store, their lines, and the files that were refused",
  example: "majordomus continuity records --json",
  kind: "query",
  input: v.strictObject({}),
  output: RecordList,
  run: inRepository(withStore(listRecords)),
  text({ records, lines: found, diagnostics }, paint) {
    const heading = `${count(records.length, "record")} in ${count(found.length, "line")}, latest first:`;
    return lines(
      records.length === 0 && NO_RECORD,
      listing(heading, records.toReversed(), (record) => recordRow(record, paint), LISTED),
      diagnosticRows(diagnostics, paint),
    );
  },
});
