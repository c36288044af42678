// code.json: the code that this checkout has carried or taken. Without the file, every edit counts as local work.
import * as v from "valibot";
import type { HeldCode } from "../../core/carry/lifetime.ts";
import { Failure } from "../../core/failure.ts";
import { RecordId } from "../../core/lineage/views.ts";
import { plainLines } from "../../core/text.ts";
import { statePath } from "../../host/state-directory.ts";
import type { Workspace } from "../workspace.ts";

const FILE = "code.json";

export interface CheckoutCode {
  held: HeldCode[];
  /** Code that was held and has been replaced, the newest first. Another device may have gone on from it. */
  replaced: HeldCode[];
  /** Records whose code is not wanted here. */
  dismissed: string[];
  /** The paths that the last `--carry` left out. Carrying by default goes on leaving them out. */
  excluded: string[];
}

const Held = v.object({
  record: RecordId,
  branch: v.string(),
  state: v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/)),
  how: v.picklist(["carried", "taking", "taken"]),
  since: v.optional(v.string()),
  set_aside: v.optional(v.boolean()),
  merging: v.optional(v.boolean()),
  parked: v.optional(v.boolean()),
});

const Saved = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    held: v.array(Held),
    replaced: v.optional(v.array(Held), []),
    dismissed: v.array(RecordId),
    excluded: v.array(v.string()),
  }),
);

export function readCheckoutCode({ checkoutState }: Pick<Workspace, "checkoutState">): CheckoutCode {
  const text = checkoutState.read(FILE);
  if (text === undefined) return { held: [], replaced: [], dismissed: [], excluded: [] };
  const { success, output } = v.safeParse(Saved, plainLines(text));
  if (success) return output;
  throw exclusionsUnknown(statePath(FILE));
}

export function exclusionsUnknown(damagedPath: string): Failure {
  const cause = `${damagedPath} is damaged, so it is not known which files must stay on this machine.`;
  const remedy =
    "Restore it. Or remove it, and at once name those files again: majordomus leave --carry --exclude PATH.";
  return new Failure("internal", "state_damaged", `${cause} ${remedy}`);
}

/** The caller holds the `continuity` lock. */
export function changeCheckoutCode(
  workspace: Workspace,
  change: (before: CheckoutCode) => Partial<CheckoutCode>,
): void {
  const saved = readCheckoutCode(workspace);
  const [before, after] = [saved, { ...saved, ...change(saved) }].map((one) => `${JSON.stringify(one, null, 2)}\n`);
  if (after !== before) workspace.checkoutState.replace(FILE, after);
}
