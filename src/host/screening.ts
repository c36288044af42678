// What may be published: admission's frozen shapes, and wider rules that may grow.
import type { ContinuityRecord } from "../core/record/format.ts";
import {
  fieldsOf,
  FROZEN_SHAPES,
  isPortablePath,
  offsetsOf,
  placeOf,
  type Shape,
  type Unportable,
} from "../core/record/portability.ts";
import { guardedValues, ownPathShapes, PROFILE_SHAPES, type Surroundings } from "../core/screening/surroundings.ts";
import { UNMARKED_SHAPES } from "../core/screening/unmarked.ts";
import { VENDOR_SHAPES } from "../core/screening/vendors.ts";
import { savedAgentEnvironment } from "./agent-environment.ts";
import { refuseIfWithheld } from "./environment.ts";
import { findTraces } from "./secret-traces.ts";

export type { Surroundings };

export interface Hit {
  code: Unportable["code"];
  line: number;
  /** A phrase such as "a GitHub token", never the value. */
  what: string;
}

type Sighting = Omit<Hit, "line"> & { offset: number };

/** The secrets of the agents that lately worked in this checkout, which this process may not have been given. */
function agentSecrets(text: string, { variables, paths }: Surroundings): Sighting[] {
  const saved = paths.flatMap((path) => savedAgentEnvironment(variables, path, new Date()) ?? []);
  return saved.flatMap(({ secrets, salt }) => findTraces(text, secrets, salt)).map(({ trace, offset }) => (
    { code: "secret", what: `the value of ${trace.name} in a coding agent's environment`, offset }
  ));
}

/** The rules that name a credential best come first. */
function ownSightings(text: string, surroundings: Surroundings, shapes?: readonly Shape[]): Sighting[] {
  const found: Sighting[] = [];
  for (const { name, value } of guardedValues(surroundings.variables)) {
    for (let offset = text.indexOf(value); offset >= 0; offset = text.indexOf(value, offset + value.length)) {
      found.push({ code: "secret", what: `the value of ${name}`, offset });
    }
  }
  for (const sighting of agentSecrets(text, surroundings)) found.push(sighting);
  for (
    const shape of shapes ?? [
      ...VENDOR_SHAPES,
      ...FROZEN_SHAPES,
      ...UNMARKED_SHAPES,
      ...PROFILE_SHAPES,
      ...ownPathShapes(surroundings),
    ]
  ) {
    for (const offset of offsetsOf(shape, text)) found.push({ code: shape.code, what: shape.what, offset });
  }
  return found;
}

/** By our own rules alone, which a hook can afford. secretlint's are slow to load. */
export const holdsPlainSecret = (text: string, surroundings: Surroundings): boolean =>
  ownSightings(text, surroundings).some(({ code }) => code === "secret");

async function sightings(text: string, surroundings: Surroundings, shapes?: readonly Shape[]): Promise<Sighting[]> {
  const found = ownSightings(text, surroundings, shapes);
  const { scan, SCANNERS } = await import("./secretlint.ts");
  // Other shapes bring their own rule for a login in a URL, which in code is mostly a local service's.
  for (const scanner of SCANNERS.filter(({ meta }) => !shapes || !/basicauth|database/.test(meta.id))) {
    for (const sighting of await scan(scanner, text)) found.push({ code: "secret", ...sighting });
  }
  return found;
}

/** No rule reads across this, so many texts are screened in one pass. */
const DIVIDER = "\n\0\n";

/**
 * The hits of each text, in the order of its lines, with at most one of each code on a line. `shapes` replace a
 * record's.
 */
export async function screenEach(
  texts: string[],
  surroundings: Surroundings,
  shapes?: readonly Shape[],
): Promise<Hit[][]> {
  const found = (await sightings(texts.join(DIVIDER), surroundings, shapes))
    .map((sighting, rank) => ({ ...sighting, rank })).sort((a, b) => a.offset - b.offset);
  let next = 0;
  let end = 0;
  return texts.map((text) => {
    const hits = text.split("\n").flatMap((written, index) => {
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
    return hits;
  });
}

export async function screenText(text: string, surroundings: Surroundings): Promise<Hit[]> {
  return (await screenEach([text], surroundings))[0];
}

/** Every reason why the record's texts may not be published. Throws when the secrets to look for are unknown. */
export async function screenFields(
  record: ContinuityRecord,
  surroundings: Surroundings,
): Promise<(Unportable & { pointer: string })[]> {
  refuseIfWithheld(surroundings.variables);
  const fields = fieldsOf(record);
  return (await screenEach(fields.map(({ text }) => text), surroundings)).flatMap((hits, at) =>
    hits.map(({ code, line, what }) => (
      { code, pointer: fields[at].pointer, message: `${placeOf(fields[at], line)} holds ${what}` }
    ))
  );
}

/** Those changed paths that a record may list. */
export async function screenPaths(paths: string[], surroundings: Surroundings): Promise<string[]> {
  if (paths.length === 0) return paths;
  const hits = await screenEach(paths, surroundings);
  return paths.filter((path, at) => hits[at].length === 0 && isPortablePath(path));
}
