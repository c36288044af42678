// What is reported of a store's files. The refusals that need no content are here too, so that a listing can give them
// without loading any cryptography.
import { BOUNDS } from "./format.ts";

export interface Diagnostic {
  severity: "warning" | "error";
  /** Has the prefix `continuity.`. */
  code: string;
  path?: string;
  message: string;
}

export function diagnostic(severity: Diagnostic["severity"], code: string, message: string, path?: string): Diagnostic {
  return { severity, code: `continuity.${code}`, ...path === undefined ? {} : { path }, message };
}

export const notAdmitted = ({ path, message }: Diagnostic): string => `${path} was not admitted. ${message}`;

const isStray = (found: Diagnostic): boolean => found.code === "continuity.stray_file";
export const isTooNew = (found: Diagnostic): boolean => found.code === "continuity.schema_too_new";
export const isForeign = (found: Diagnostic): boolean => found.code === "continuity.foreign_repository";

/** How many of a store's unadmitted files fail checks 2 to 9. */
export const countRefused = (refusals: Diagnostic[]): number => refusals.filter((found) => !isStray(found)).length;

/** The refusals, and the advice to upgrade when any is of a later format. */
export function withUpgradeAdvice(refusals: Diagnostic[]): Diagnostic[] {
  const message = "The store holds records of a later format. Upgrade majordomus to read them.";
  return refusals.some(isTooNew) ? [...refusals, diagnostic("warning", "upgrade_required", message)] : refusals;
}

export const strayFile = (path: string, why = "is not named records/<32 hex digits>.json"): Diagnostic =>
  diagnostic("warning", "stray_file", `The entry ${why}, so it is ignored.`, path);

export const tooLarge = (path: string): Diagnostic =>
  diagnostic(
    "error",
    "record_too_large",
    `The file is over the ${BOUNDS.file / 1024} KiB that a record may take.`,
    path,
  );
