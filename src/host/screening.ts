// What may be published: admission's frozen shapes, and wider rules that may grow.
import type { ContinuityRecord } from "../core/record/format.ts";
import {
  findUnportable,
  FROZEN_SHAPES,
  isPortablePath,
  mostUrgent,
  offsetsOf,
  type Unportable,
} from "../core/record/portability.ts";
import { fieldsOf, placeOf } from "../core/record/strings.ts";
import { guardedValues, ownPathShapes, PROFILE_SHAPES, type Surroundings } from "../core/screening/surroundings.ts";
import { UNMARKED_SHAPES } from "../core/screening/unmarked.ts";
import { VENDOR_SHAPES } from "../core/screening/vendors.ts";

export type { Surroundings };

export interface Finding {
  code: Unportable["code"];
  line: number;
  /** A phrase such as "a GitHub token", never the value. */
  what: string;
}

type Sighting = Omit<Finding, "line"> & { offset: number };

/** The rules that name a credential best come first. */
async function sightings(text: string, surroundings: Surroundings): Promise<Sighting[]> {
  const found: Sighting[] = [];
  for (const { what, value } of guardedValues(surroundings)) {
    for (let offset = text.indexOf(value); offset >= 0; offset = text.indexOf(value, offset + value.length)) {
      found.push({ code: "secret", what, offset });
    }
  }
  for (const shape of [
    ...VENDOR_SHAPES,
    ...FROZEN_SHAPES,
    ...UNMARKED_SHAPES,
    ...PROFILE_SHAPES,
    ...ownPathShapes(surroundings),
  ]) {
    for (const offset of offsetsOf(shape, text)) found.push({ code: shape.code, what: shape.what, offset });
  }
  const { scan, SCANNERS } = await import("./secretlint.ts");
  for (const scanner of SCANNERS) {
    for (const sighting of await scan(scanner, text)) found.push({ code: "secret", ...sighting });
  }
  return found;
}

/** No rule reads across this, so many texts are screened in one pass. */
const DIVIDER = "\n\0\n";

/** The findings of each text, in the order of its lines, with at most one of each code on a line. */
async function screenEach(texts: string[], surroundings: Surroundings): Promise<Finding[][]> {
  const found = (await sightings(texts.join(DIVIDER), surroundings))
    .map((sighting, rank) => ({ ...sighting, rank })).sort((a, b) => a.offset - b.offset);
  let next = 0;
  let end = 0;
  return texts.map((text) => {
    const findings = text.split("\n").flatMap((written, index) => {
      end += written.length + 1;
      const first = next;
      while (next < found.length && found[next].offset < end) next++;
      const here = found.slice(first, next).sort((a, b) => a.rank - b.rank);
      return (["secret", "nonportable_field"] as const).flatMap((code) => {
        const best = here.find((sighting) => sighting.code === code);
        return best ? { code, line: index + 1, what: best.what } : [];
      });
    });
    end += DIVIDER.length - 1;
    return findings;
  });
}

export async function screenText(text: string, surroundings: Surroundings): Promise<Finding[]> {
  return (await screenEach([text], surroundings))[0];
}

/** The first reason why the record may not be published. */
export async function screenRecord(
  record: ContinuityRecord,
  surroundings: Surroundings,
): Promise<Unportable | undefined> {
  const fields = fieldsOf(record);
  const refusals = (await screenEach(fields.map(({ text }) => text), surroundings)).flatMap((findings, at) =>
    findings.map(({ code, line, what }) => ({ code, message: `${placeOf(fields[at], line)} holds ${what}` }))
  );
  return mostUrgent(refusals) ?? findUnportable(record);
}

/** Those changed paths that a record may list. */
export async function screenPaths(paths: string[], surroundings: Surroundings): Promise<string[]> {
  const findings = await screenEach(paths, surroundings);
  return paths.filter((path, at) => findings[at].length === 0 && isPortablePath(path));
}
