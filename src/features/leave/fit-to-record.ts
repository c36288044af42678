// Makes a handover fit the record that it will be in, which has less room when it is private or carries code.
import { MARK_BYTES } from "../../core/code/mark.ts";
import { handoverRoom, MOST_READERS } from "../../core/private/cover.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { byteLength } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { isDerived } from "../../workspace/state/notes.ts";
import { type CarryInput, isCarrying } from "../carry/publish.ts";
import { fitHandover, fitUnattended, type Written } from "../notes/fit.ts";
import { readersNow } from "../privacy/readers.ts";
import { foreseePrivacy, type PrivacyInput } from "../privacy/record.ts";

type FitInput = PrivacyInput & CarryInput & { fit?: boolean };

/** How much of a record's body the handover's text cannot use. */
async function spareBytes(env: Environment, input: FitInput): Promise<number> {
  const { clone, snapshot, isPrivate } = await foreseePrivacy(env, input);
  if (!isPrivate) return await isCarrying(env, input) ? MARK_BYTES : 0;
  const { readers, unconfirmed } = await readersNow(clone, snapshot, input, false);
  return BOUNDS.body - handoverRoom(Math.min(MOST_READERS, readers.length + unconfirmed.length));
}

/** Nobody is there to shorten a handover that goes by itself, and nobody wrote a derived one. */
export async function fitToRecord(env: Environment, meant: Written, input: FitInput): Promise<Written> {
  if (input.fit) return fitHandover(meant, env, await spareBytes(env, input));
  const mayBeTooLong = byteLength(meant.note.body) > handoverRoom(MOST_READERS) / 2;
  const isUnattended = input.isAutomatic || isDerived(meant.note);
  return isUnattended && mayBeTooLong ? fitUnattended(meant, env, await spareBytes(env, input)) : meant;
}
