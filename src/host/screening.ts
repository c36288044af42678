// What may be published: admission's frozen shapes, and wider rules that may grow.
import type { ContinuityRecord } from "../core/record/format.ts";
import {
  findUnportable,
  FROZEN_SHAPES,
  isPortablePath,
  offsetsOf,
  type Unportable,
} from "../core/record/portability.ts";
import { lineAt, placeOf, someString } from "../core/record/strings.ts";
import type { Variables } from "./git/variables.ts";

export interface Surroundings {
  variables: Variables;
  /** This user's home and checkout paths. */
  paths: string[];
}

export interface Finding {
  code: Unportable["code"];
  line: number;
  /** A phrase such as "a GitHub token", never the value. */
  what: string;
}

export function screenText(text: string, _surroundings: Surroundings): Promise<Finding[]> {
  return Promise.resolve(
    FROZEN_SHAPES.flatMap((shape) =>
      [...offsetsOf(shape, text)].map((offset) => ({ code: shape.code, line: lineAt(text, offset), what: shape.what }))
    ),
  );
}

export async function screenRecord(
  record: ContinuityRecord,
  surroundings: Surroundings,
): Promise<Unportable | undefined> {
  const fields: [string, string][] = [];
  someString(record, (text, pointer) => fields.push([text, pointer]) < 0);
  for (const [text, pointer] of fields) {
    const [first] = await screenText(text, surroundings);
    if (first) return { code: first.code, message: `${placeOf(pointer, text, first.line)} holds ${first.what}` };
  }
  return findUnportable(record);
}

/** Those changed paths that a record may list. */
export function screenPaths(paths: string[], _surroundings: Surroundings): Promise<string[]> {
  return Promise.resolve(paths.filter(isPortablePath));
}
