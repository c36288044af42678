// Autosaves replace each other, so none can name the one before it as its parent. All the saves that one clone makes
// in a row from one record are a series, and name that record. A serial gives each its place in the series, as it does
// to the written handover that ends it. It has 12 hex digits for the clone, 12 for the series and 8 for a counter.
import type { RecordLinks } from "../record/summary.ts";

const SERIES_DIGITS = 24;
export const CLONE_DIGITS = 12;

const withCounter = (series: string, counter: number): string => series + counter.toString(16).padStart(8, "0");

export const seriesOf = (serial: string): string => serial.slice(0, SERIES_DIGITS);

/** `random` has as many hex digits as `clone`. */
export const firstSerial = (clone: string, random: string): string => withCounter(clone + random, 1);

export const nextSerial = (serial: string): string =>
  withCounter(seriesOf(serial), Number.parseInt(serial.slice(SERIES_DIGITS), 16) + 1);

/** By series, its records in order. One signer's series says nothing of another's. */
export function bySeries<R extends RecordLinks>(records: Iterable<R>): Map<string, R[]> {
  const all = new Map<string, R[]>();
  for (const record of records) {
    if (!record.serial) continue;
    const name = record.key + seriesOf(record.serial);
    all.get(name)?.push(record) ?? all.set(name, [record]);
  }
  for (const members of all.values()) members.sort((a, b) => a.serial! < b.serial! ? -1 : 1);
  return all;
}

/**
 * A line is named by its first record, and every save of a series that begins one is a first record. So such a line
 * goes by the name of the series here. This changes `records`, and keeps the signed name in `signedLine`.
 */
export function nameLinesBySeries<R extends RecordLinks>(records: Map<string, R>): void {
  for (const record of records.values()) {
    const serial = record.signedLine ? undefined : records.get(record.line)?.serial;
    if (!serial) continue;
    const renamed = { signedLine: record.line, line: withCounter(seriesOf(serial), 0) };
    // The summary of a private record is filled in later, so it has to stay the same object.
    records.set(
      record.id,
      "readers" in record && record.readers ? Object.assign(record, renamed) : { ...record, ...renamed },
    );
  }
}
