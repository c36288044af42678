// The layout's rows as slices of one picture.
import { layOut } from "../../core/lineage/layout.ts";
import type { LogEntry } from "./api.ts";
import { hueOf } from "./devices.ts";
import { shape } from "./dom.ts";

/** A row of the list is as high as its slice. */
const HEIGHT = 56;
const MIDDLE = HEIGHT / 2;
const PITCH = 22;
const BEND = 12;

const x = (column: number): number => PITCH * (column + 0.5);

/** Down from the row above, then across to the record's column. */
function arrival(from: number, to: number): string {
  if (from === to) return `M${x(from)} 0V${MIDDLE}`;
  return `M${x(from)} 0V${MIDDLE - BEND}q0 ${BEND} ${Math.sign(to - from) * BEND} ${BEND}H${x(to)}`;
}

/** A slice for each record. An edge has its record's colour, and is dotted where it passes over hidden records. */
export function drawGraph(records: LogEntry[]): SVGElement[] {
  const { rows, width } = layOut(records);
  const shown = new Set(records.map(({ id }) => id));
  const styles: string[] = [];
  const edge = (column: number, d: string): SVGElement => shape("path", { d, class: styles[column] });
  return rows.map(({ column, passing, ending, descends }, at) => {
    const record = records[at];
    const edges = [
      ...passing.map((other) => edge(other, `M${x(other)} 0V${HEIGHT}`)),
      ...ending.map((other) => edge(other, arrival(other, column))),
    ];
    styles[column] = `${hueOf(record)}${shown.has(record.parent!) ? "" : " gap"}`;
    if (descends) edges.push(edge(column, `M${x(column)} ${MIDDLE}V${HEIGHT}`));
    const centre = { cx: x(column), cy: MIDDLE };
    return shape(
      "svg",
      { width: Math.max(2, width) * PITCH, height: HEIGHT, "aria-hidden": "true" },
      edges,
      record.end === "head" && shape("circle", { ...centre, r: 9, class: `halo ${hueOf(record)}` }),
      shape("circle", { ...centre, r: 5, class: `dot ${hueOf(record)}` }),
    );
  });
}
