// The refusals that need no content, so that a listing can give them without loading any cryptography.
import { type Diagnostic, diagnostic } from "./diagnostic.ts";
import { BOUNDS } from "./format.ts";

export const isRecordPath = (path: string): boolean => /^records\/[0-9a-f]{32}\.json$/.test(path);

export const strayFile = (path: string, why = "is not named records/<32 hex digits>.json"): Diagnostic =>
  diagnostic("warning", "stray_file", `The entry ${why}, so it is ignored.`, path);

export const tooLarge = (path: string): Diagnostic =>
  diagnostic(
    "error",
    "record_too_large",
    `The file is over the ${BOUNDS.file / 1024} KiB that a record may take.`,
    path,
  );
