// A line of work drawn in characters.
import { layOut, type Row } from "../../core/lineage/layout.ts";
import { clip, count, oneLine, short } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { labelOf } from "../continuity/wording.ts";
import type { Colour, Paint } from "../operation.ts";
import type { PlacedView } from "./entry.ts";
import type { LogEntry, LogLine } from "./selection.ts";

const DEVICE_COLOURS: Colour[] = ["cyan", "magenta", "green", "blue"];

/** Gives each device a colour when it is first met. */
export function devicePainter(paint: Paint): (record: LogEntry, text: string) => string {
  const met = new Map<string, Colour>();
  return ({ device: { node } }, text) => {
    if (!met.has(node)) met.set(node, DEVICE_COLOURS[met.size % DEVICE_COLOURS.length]);
    return paint(met.get(node)!, text);
  };
}

/** What sets a record apart, in words. */
export function marksOf({ end, here, trust, freshness }: PlacedView, paint: Paint): string[] {
  return [
    trust === "untrusted" && paint("red", "untrusted"),
    end && paint(end === "head" ? "bold" : "dim", end.replace("_", " ")),
    end === "head" && freshness === "stale" && paint("yellow", "stale"),
    here && paint("green", "here"),
  ].filter((mark) => typeof mark === "string");
}

function graphRow({ column, passing, ending }: Row, width: number, dot: string): string {
  const [left, right] = [Math.min(column, ...ending), Math.max(column, ...ending)];
  const cell = (at: number): string => {
    const isCrossed = at > left && at < right;
    if (at === column) return dot;
    if (ending.includes(at)) return isCrossed ? "┴" : at < column ? "╰" : "╯";
    return passing.includes(at) ? "│" : isCrossed ? "─" : " ";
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

export function drawLine(line: LogLine, paint: Paint, byDevice: ReturnType<typeof devicePainter>): string[] {
  const { records, matched } = line;
  const { rows, width } = layOut(records);
  const labels = padded(records.map(labelOf));
  const branches = padded(records.map(({ branch }) => clip(oneLine(branch ?? "detached"), 24)));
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
