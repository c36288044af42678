// Draws a line of work in characters for `log`, and lists what `search` found.
import { brief, cited } from "../../core/briefing/phrases.ts";
import { describePrivate } from "../../core/codec/content.ts";
import { layOut, type Row } from "../../core/lineage/layout.ts";
import { branchOf, labelOf, NO_RECORD, signerName } from "../../core/record/wording.ts";
import { clip, type Colour, count, lines, oneLine, type Paint, short } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import type { LogInput } from "./log.ts";
import { describeAmongPeople, isToldByAnswer } from "./people-wording.ts";
import type { Log, LogEntry, LogLine, Match, Matches, PlacedView } from "./results.ts";

const DEVICE_COLOURS: Colour[] = ["cyan", "magenta", "green", "blue"];

/** Gives each device a colour when it is first met. */
function devicePainter(paint: Paint): (record: LogEntry, text: string) => string {
  const met = new Map<string, Colour>();
  return ({ device: { node } }, text) => {
    if (!met.has(node)) met.set(node, DEVICE_COLOURS[met.size % DEVICE_COLOURS.length]);
    return paint(met.get(node)!, text);
  };
}

/** What sets a record apart, in words. */
export function marksOf(record: PlacedView, paint: Paint): string[] {
  const { end, here, trust, freshness, private_for, autosave } = record;
  return [
    trust === "untrusted" && paint("red", "untrusted"),
    autosave === true && paint("dim", "autosave"),
    private_for !== undefined && paint("dim", describePrivate(private_for)),
    describeAmongPeople(record),
    end && !isToldByAnswer(end, record) && paint(end === "head" ? "bold" : "dim", end.replace("_", " ")),
    end === "head" && freshness === "stale" && paint("yellow", "stale"),
    here && paint("green", "here"),
  ].filter((mark) => typeof mark === "string");
}

function graphRow({ column, passing, ending }: Row, width: number, dot: string): string {
  const [left, right] = [Math.min(column, ...ending), Math.max(column, ...ending)];
  const cell = (at: number): string => {
    const isCrossed = at > left && at < right;
    if (at === column) return dot;
    if (ending.includes(at) && isCrossed) return "┴";
    if (ending.includes(at)) return at < column ? "╰" : "╯";
    if (passing.includes(at)) return "│";
    return isCrossed ? "─" : " ";
  };
  return Array.from({ length: width }, (_, at) => cell(at) + (at >= left && at < right ? "─" : " ")).join("");
}

/** Under a record whose parent is not the next one drawn, the edges are dotted. */
function gapRow({ column, passing, descends }: Row, width: number): string {
  const cell = (at: number): string => at === column && descends ? "┊" : passing.includes(at) ? "│" : " ";
  return Array.from({ length: width }, (_, at) => cell(at)).join(" ").trimEnd();
}

function padded(texts: string[]): string[] {
  const width = texts.reduce((most, text) => Math.max(most, text.length), 0);
  return texts.map((text) => text.padEnd(width));
}

function drawLine(line: LogLine, paint: Paint, byDevice: ReturnType<typeof devicePainter>): string[] {
  const { records, matched } = line;
  const { rows, width } = layOut(records);
  const labels = padded(records.map(labelOf));
  const branches = padded(records.map((record) => clip(branchOf(record), 24)));
  const ages = padded(records.map(({ age_minutes }) => describeAge(age_minutes)));
  const shown = new Set(records.map(({ id }) => id));
  const drawn = records.flatMap((record, at) => {
    const { id, parent, follows, excerpt, trust } = record;
    const marks = marksOf(record, paint);
    const words = [
      paint("yellow", short(id)),
      byDevice(record, labels[at]),
      branches[at],
      paint("dim", ages[at]),
      `${marks.length > 0 ? `(${marks.join(", ")}) ` : ""}${clip(oneLine(excerpt ?? ""), 60)}`,
    ];
    const row = `${graphRow(rows[at], width, byDevice(record, trust === "untrusted" ? "○" : "●"))} ${words.join("  ")}`;
    return follows && !shown.has(parent!) ? [row.trimEnd(), gapRow(rows[at], width)] : row.trimEnd();
  });
  const size = `${records.length < matched ? `${records.length} of ` : ""}${count(matched, "record")}`;
  const state = line.state === "diverged" ? `, ${paint("red", `diverged into ${line.heads} heads`)}` : "";
  return [`${paint("bold", clip(oneLine(line.title ?? `Line ${short(line.id)}`), 72))} (${size}${state})`, ...drawn];
}

export function logText(log: Log, paint: Paint, { branch, device, grep }: LogInput): string {
  if (log.matched === 0) return branch || device || grep ? "No record matches." : NO_RECORD;
  const byDevice = devicePainter(paint);
  const rest = lines(
    log.lines.some(({ records, matched }) => records.length < matched) && "Pass --limit N for more of each line.",
    log.more_lines > 0 && `${count(log.more_lines, "more line")}: pass --lines N.`,
  );
  const drawn = log.lines.map((line) => lines(drawLine(line, paint, byDevice)));
  return [...drawn, ...rest ? [paint("dim", rest)] : []].join("\n\n");
}

function matchRows(match: Match, paint: Paint): string {
  const { kind, title, excerpt, next_action, superseded_by, repeats, record, device, branch, at, trust, end } = match;
  const day = match.date ?? at?.slice(0, 10);
  const place = [device ? signerName(device, match.person) : "not published", branch, day].filter(Boolean).join(", ");
  const heading = [
    kind.padEnd(8),
    record && paint("yellow", short(record)),
    paint("dim", brief(place)),
    trust === "untrusted" && paint("red", "UNTRUSTED"),
    describeAmongPeople(match),
    end && end !== "head" && !isToldByAnswer(end, match) && paint("dim", end.replace("_", " ")),
    repeats && paint("dim", `and ${repeats} more like it`),
  ];
  return lines(
    heading.filter(Boolean).join("  "),
    title ? `  > ${brief(title, 110)}` : "  Its text was not read.",
    excerpt && `  > ${brief(excerpt)}`,
    next_action && `  > Next Action: ${brief(next_action)}`,
    superseded_by && paint("yellow", `  Superseded by ${cited(superseded_by.title)}.`),
  );
}

export function matchesText({ matches, total, unread }: Matches, paint: Paint): string {
  return lines(
    matches.map((match) => matchRows(match, paint)),
    total === 0 && "Nothing matches.",
    total === 0 && unread > 0 && `--untrusted also searches ${count(unread, "record")} from untrusted signers.`,
    total > matches.length && `${total - matches.length} more match. Add a word, or raise --limit.`,
  );
}
