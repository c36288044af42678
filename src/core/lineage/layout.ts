// How a line of records is drawn: which records of a long one are shown, then a row for each, and a column for each
// device.
import type { RecordLinks } from "../record/summary.ts";
import type { Graph } from "./graph.ts";

/** The records at which the ways down from `heads` meet. */
export function forksBelow<R extends RecordLinks>(graph: Graph<R>, heads: R[]): R[] {
  const seen = new Set<R>();
  return heads.flatMap((head) => {
    let record: R | undefined = head;
    for (; record && !seen.has(record); record = graph.parentOf(record)) seen.add(record);
    return record ?? [];
  });
}

/** For each of `shown`, the nearest of them that it continues. `line` has each record before its parent. */
export function nearestShown<R extends RecordLinks>(graph: Graph<R>, line: R[], shown: Set<R>): Map<R, R | undefined> {
  const nearest = new Map<R, R | undefined>();
  for (const record of line.toReversed()) {
    const parent = graph.parentOf(record);
    nearest.set(record, parent && (shown.has(parent) ? parent : nearest.get(parent)));
  }
  return nearest;
}

export interface Placed {
  id: string;
  /** The record that its edge leads down to. One that is not among the rows leads off the bottom. */
  follows?: string;
  device: { node: string };
}

export interface Row {
  column: number;
  /** Columns whose edges pass this row. */
  passing: number[];
  /** Columns whose edges end at this record. Two or more are a fork. */
  ending: number[];
  /** An edge leaves this record downward, in its own column. */
  descends: boolean;
}

/** A wider line shares columns. When all are taken, a record stands beside them with no edge of its own. */
const MOST_COLUMNS = 8;

interface Column {
  node: string;
  /** The record that the edge in this column is on its way to. */
  awaits?: string;
}

function columnFor({ id, device }: Placed, columns: Column[]): number {
  const isOpen = ({ awaits }: Column): boolean => awaits === undefined || awaits === id;
  const own = columns.findIndex((column) => column.node === device.node && isOpen(column));
  if (own >= 0) return own;
  if (columns.length < MOST_COLUMNS) return columns.push({ node: device.node }) - 1;
  const shared = columns.findIndex(isOpen);
  return shared >= 0 ? shared : MOST_COLUMNS;
}

/** `records` are one line's, each before the one that it follows. */
export function layOut(records: Placed[]): { rows: Row[]; width: number } {
  const columns: Column[] = [];
  let width = 0;
  const rows = records.map((record): Row => {
    const column = columnFor(record, columns);
    const row: Row = { column, passing: [], ending: [], descends: column < MOST_COLUMNS && Boolean(record.follows) };
    columns.forEach((held, at) => {
      if (held.awaits !== undefined) row[held.awaits === record.id ? "ending" : "passing"].push(at);
      if (held.awaits === record.id) held.awaits = undefined;
    });
    if (row.descends) columns[column].awaits = record.follows;
    width = Math.max(width, column + 1);
    return row;
  });
  return { rows, width };
}
