// The commands that look back over the records.
import * as v from "valibot";
import { cited } from "../../core/briefing/phrases.ts";
import { quoteRows } from "../../core/briefing/quotes.ts";
import { deviceName } from "../../core/device-name.ts";
import { KINDS } from "../../core/memory.ts";
import { branchOf, diagnosticRows, isHidden, listing, NO_RECORD, recordRow } from "../../core/record/wording.ts";
import { count, lines, oneLine, plainLines, quoted } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { TRUST_SENTENCES } from "../../core/trust.ts";
import { inRepository } from "../../workspace/open.ts";
import { withStore } from "../../workspace/store/open.ts";
import { phrase, RecordName } from "../inputs.ts";
import { amount, defineOperation, described, flag, option } from "../operation.ts";
import { readLog, SHOWN } from "./log.ts";
import { listRecords, showRecord } from "./records.ts";
import { Log, Matches, RecordList, Shown } from "./results.ts";
import { LISTED_MATCHES, searchAll } from "./search.ts";
import { logText, marksOf, matchesText } from "./wording.ts";

const Words = v.pipe(v.string(), v.maxLength(256, "must be at most 256 characters"));

const FILTERS = {
  branch: option("NAME", "Only what was written on this branch"),
  device: option("NAME", "Only what this teammate or device wrote, by name or six or more digits of its node"),
};

const LOG_INPUT = {
  record: option("ID", "Only the line that holds this record"),
  ...FILTERS,
  grep: v.optional(described(Words, "Only records whose handover, task or decisions hold this, in any case", "TEXT")),
  limit: amount(`Show the latest so many records of each line (${SHOWN.records} by default)`),
  lines: amount(`Show the latest so many lines (${SHOWN.lines} by default)`),
  open_first: flag("Put this branch's line first, then those that wait, then other people's"),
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

export const searchCommand = defineOperation({
  command: "search",
  summary: "Find decisions, handovers and questions, from any branch or machine",
  details: "It finds what holds all the words, in any order and letter case, best first. A word may also be a device, "
    + "a branch, an issue, or the start of a record's id or of a key. Handovers that read the same are listed once.",
  example: "majordomus search rounding invoice",
  kind: "query",
  input: v.strictObject({
    words: v.optional(phrase("WORDS", "What to look for", 256)),
    kind: v.optional(described(v.picklist(KINDS), "Only this kind. With no words, all of it, latest first", "KIND")),
    ...FILTERS,
    limit: amount(`Show at most this many (${LISTED_MATCHES} by default)`),
    untrusted: flag("Also search the records of signers that the trust list does not accept"),
  }),
  positional: ["words"],
  takesWords: true,
  output: Matches,
  run: inRepository(withStore(searchAll)),
  text: matchesText,
});

const field = (name: string, value?: string): string | undefined => value && `${name.padEnd(11)}${oneLine(value)}`;
const passage = (text: string): string => quoted(plainLines(text).trim());

export const continuityShowCommand = defineOperation({
  command: "continuity show",
  summary: "Print one record whole: its signer and trust, source, task, handover, decisions and questions",
  details: "The record is admitted again from its bytes. An untrusted signer's words are printed too, under a warning.",
  example: "majordomus continuity show 3fa9c1",
  kind: "query",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: Shown,
  run: inRepository(withStore(showRecord)),
  text({ record, public_key, producer, changed, task, handover, quotes = [], decisions, questions }, paint) {
    const marks = marksOf(record, paint);
    const tree = record.working_tree === "dirty" ? count(record.changed_total, "uncommitted file") : "clean";
    return lines(
      `Record     ${paint("yellow", record.id)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`,
      `Trust      ${paint(record.trust === "untrusted" ? "red" : "bold", TRUST_SENTENCES[record.trust])}`,
      field("Device", deviceName(record.device.label)),
      field("Teammate", record.person),
      field("Key", public_key),
      field("Published", `${record.published_at}, ${describeAge(record.age_minutes)}, by ${producer}`),
      field("Line", record.line),
      field("Continues", record.parent),
      field("Source", `${branchOf(record)}${isHidden(record) ? "" : ` at ${record.head ?? "no commit"}`}, ${tree}`),
      field(
        "Carried",
        record.code && `${count(record.code.files, "file")} and ${count(record.code.commits, "commit")}`,
      ),
      field("Task", task && `${task.title} (${[task.id, task.profile, task.outcome].filter(Boolean).join(", ")})`),
      field("Scope", task?.scope?.join(", ")),
      field("Issue", handover.issue),
      field("Milestone", handover.milestone),
      listing("Uncommitted:", changed, oneLine, Infinity),
      ["", paint("bold", "Handover"), passage(handover.body)],
      quotes.flatMap((quote) => ["", ...quoteRows(quote)]),
      decisions.flatMap(({ title, text, superseded_by }) => [
        "",
        paint("bold", superseded_by ? `Decision, superseded by ${cited(superseded_by.title)}` : "Decision"),
        passage(`${title}\n${text}`),
      ]),
      questions.flatMap(({ text, answer }) => ["", paint("bold", "Question"), passage(lines(text, answer))]),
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
