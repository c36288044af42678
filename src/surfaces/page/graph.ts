// The graph of a line of work. Each row of the list has its own slice of it.
import { layOut } from "../../core/lineage/layout.ts";
import type { LogEntry } from "./api.ts";
import { hueOf } from "./devices.ts";
import { narrow, shape } from "./dom.ts";

/** A row's height in list.css too. */
const HEIGHT = 56;
const MIDDLE = HEIGHT / 2;
const PITCH = 22;
const BEND = 12;

/** On a narrow screen the columns move closer together, so that all of them fit this and leave room for the text. */
const NARROW_WIDTH = 88;

/** Down from the row above, then across to the record's column. */
function edgeInto(fromX: number, toX: number): string {
  if (fromX === toX) return `M${fromX} 0V${MIDDLE}`;
  const bend = Math.min(BEND, Math.abs(toX - fromX));
  return `M${fromX} 0V${MIDDLE - bend}q0 ${bend} ${Math.sign(toX - fromX) * bend} ${bend}H${toX}`;
}

/** A slice for each record. An edge has its record's colour, and is dotted where it passes over hidden records. */
export function drawGraph(records: LogEntry[]): SVGElement[] {
  const { rows, width } = layOut(records);
  const gaps = Math.max(1, width - 1);
  const pitch = narrow.matches ? Math.min(PITCH, (NARROW_WIDTH - PITCH) / gaps) : PITCH;
  const x = (column: number): number => PITCH / 2 + pitch * column;
  const shown = new Set(records.map(({ id }) => id));
  const styles: string[] = [];
  const edge = (column: number, d: string): SVGElement => shape("path", { d, class: styles[column] });
  return rows.map(({ column, passing, ending, descends }, at) => {
    const record = records[at];
    const edges = [
      ...passing.map((other) => edge(other, `M${x(other)} 0V${HEIGHT}`)),
      ...ending.map((other) => edge(other, edgeInto(x(other), x(column)))),
    ];
    styles[column] = `${hueOf(record)}${shown.has(record.parent!) ? "" : " gap"}`;
    if (descends) edges.push(edge(column, `M${x(column)} ${MIDDLE}V${HEIGHT}`));
    const centre = { cx: x(column), cy: MIDDLE };
    return shape(
      "svg",
      { width: PITCH + pitch * gaps, height: HEIGHT, "aria-hidden": "true" },
      edges,
      record.end === "head" && shape("circle", { ...centre, r: 9, class: `halo ${hueOf(record)}` }),
      shape("circle", { ...centre, r: 5, class: `dot ${hueOf(record)}` }),
    );
  });
}
