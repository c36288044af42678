// code.json: the code that this checkout has carried or taken. Without the file, every edit counts as local work.
import * as v from "valibot";
import type { HeldCode } from "../../core/code/lifetime.ts";
import { RecordId } from "../../core/results/store.ts";
import type { StateDirectory } from "./directory.ts";

const FILE = "code.json";

export interface CodeNotes {
  held: HeldCode[];
  /** Records whose code is not wanted here. */
  dismissed: string[];
  /** The paths that the last `--carry` left out. Carrying by default goes on leaving them out. */
  excluded: string[];
}

const Saved = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    held: v.array(v.object({
      record: RecordId,
      branch: v.string(),
      state: v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/)),
      how: v.picklist(["carried", "taking", "taken"]),
    })),
    dismissed: v.array(RecordId),
    excluded: v.array(v.string()),
  }),
);

export function readCodeNotes(directory: StateDirectory): CodeNotes {
  const { success, output } = v.safeParse(Saved, directory.read(FILE));
  return success ? output : { held: [], dismissed: [], excluded: [] };
}

/** The caller holds the `continuity` lock. */
export function changeCodeNotes(directory: StateDirectory, change: (notes: CodeNotes) => Partial<CodeNotes>): void {
  const notes = readCodeNotes(directory);
  const [before, after] = [notes, { ...notes, ...change(notes) }].map((one) => `${JSON.stringify(one, null, 2)}\n`);
  if (after !== before) directory.replace(FILE, after);
}
