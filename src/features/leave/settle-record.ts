// Settles who can read a new record, what it continues and where it goes. Later steps take this value as it is.
import { Failure } from "../../core/failure.ts";
import { textField } from "../../core/state/fields.ts";
import type { Checkout } from "../../host/checkout.ts";
import { type DeviceKey, ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import type { Note } from "../../workspace/state/notes.ts";
import { type Clone, openClone } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import type { Written } from "../notes/fit.ts";
import { privacyRequired } from "../privacy/clone.ts";
import { readersNow } from "../privacy/readers.ts";
import { judgePrivacy, type Privacy, type PrivacyInput } from "../privacy/record.ts";
import { rebuildIfShort } from "../sync/rebuild.ts";
import { placeInLine, type Placement, type PlacementOptions } from "./choose-parent.ts";

export interface RecordOptions extends PlacementOptions, PrivacyInput {
  /** A handover that was written a moment ago, so that messages can give the lines as they were typed. */
  written?: Written;
  issue?: string;
  milestone?: string;
}

export interface Settled {
  clone: Clone;
  checkout: Checkout;
  snapshot: Snapshot;
  key: DeviceKey;
  placement: Placement;
  /** Absent for a record in clear. */
  privacy?: Privacy;
  /** It is in clear although the work is private. */
  isWordsOnly: boolean;
}

/** It writes nothing but a missing device key, accepted readers and a rebuilt store. */
export async function settleRecord(env: Environment, note: Note, options: RecordOptions): Promise<Settled> {
  const checkout = await env.checkout();
  const key = await ensureDeviceKey(env.variables, env.now());
  const clone = await openClone(env);
  const read = await readSnapshot(clone);
  const snapshot = await rebuildIfShort(clone, read.local) ? await readSnapshot(clone) : read;
  const verdict = await judgePrivacy(clone, snapshot, options, textField(note.fields, "branch"));
  if (verdict.is === "refused") throw privacyRequired("published");
  if (verdict.is === "words_only" && !options.written) {
    const cause =
      "This work is private, and --public sends only the words that are given with it. Nothing was published.";
    const remedy = "Give them with majordomus leave --public and --objective, --state and --next, or --file.";
    throw new Failure("declined", "public_without_words", `${cause} ${remedy}`);
  }
  const privacy = verdict.is === "private"
    ? { ...await readersNow(clone, snapshot, options), ground: verdict.ground }
    : undefined;
  const placement = await placeInLine({ clone, snapshot, note, verdict: verdict.is }, options);
  return { clone, checkout, snapshot, key, placement, privacy, isWordsOnly: verdict.is === "words_only" };
}
