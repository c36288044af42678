// Whether a clone is private, so that all it publishes is encrypted, and which devices that leaves out.
import { brief } from "../../core/briefing/phrases.ts";
import { Failure } from "../../core/failure.ts";
import { type CloneGround, groundOfClone, keysLeftOut } from "../../core/private/decide.ts";
import { PRIVATE_FILE } from "../../core/settings/defaults.ts";
import { isOwnDevice } from "../../core/trust.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import { workingFile } from "../../host/settings/files.ts";
import { lastSeenSettings } from "../../host/settings/last-seen.ts";
import { checkSettings, isSwitchedOn, valuesOf } from "../../host/settings/personal.ts";
import { hasHadPrivateWork } from "../../host/store/private-work.ts";
import type { Contents } from "../../host/store/store.ts";
import { pairedDevices } from "../../host/trust/pairs.ts";
import type { Clone } from "./open-clone.ts";
import type { Snapshot } from "./snapshot.ts";

/** A requirement can only add privacy, so every copy of the file that this clone knows of counts. */
async function isRequired({ repository, declarations, config }: Clone): Promise<boolean> {
  const files = [
    declarations.privateFile,
    workingFile(repository.top, PRIVATE_FILE),
    ...config.remotes().map((remote) => lastSeenSettings(repository, remote)?.files.get(PRIVATE_FILE)),
  ].filter((file) => file !== undefined);
  if (files.length === 0) return false;
  const { parsePrivate } = await import("../../core/settings/parse.ts");
  return files.map(parsePrivate).some(({ required }) => required);
}

export const holdsOwnPrivateWork = ({ trust }: Clone, { records }: Contents): boolean =>
  [...records.values()].some(({ readers, key }) => readers !== undefined && isOwnDevice(trust, key));

/** Why it is private. Undefined when it is not. It fails where a setting cannot be read. */
export async function privacyOfClone(clone: Clone, local: Contents): Promise<CloneGround | undefined> {
  const { repository, checkout, config } = clone;
  checkSettings(config);
  return groundOfClone({
    required: await isRequired(clone),
    auto_sync: isSwitchedOn(config, "autoSync"),
    setting: isSwitchedOn(config, "private"),
    private_work: hasHadPrivateWork(repository, checkout) || holdsOwnPrivateWork(clone, local),
  });
}

export function privacyRequired(undone: "published" | "sent"): Failure {
  const remedy = undone === "published" ? "Leave out --public." : "majordomus leave sends the work encrypted.";
  const message = `${PRIVATE_FILE} requires private records, so nothing was ${undone}. ${remedy}`;
  return new Failure("declined", "private_required", message);
}

/** A label in a record is its signer's own claim, so a device that is not paired is named with its key too. */
export function nameOfDevice({ env, key: own }: Clone, { records }: Contents, key: string): string {
  if (key === own?.publicKey) return own.device.label;
  const paired = pairedDevices(env.variables).find((device) => device.key === key)?.label;
  const label = paired ?? [...records.values()].findLast((record) => record.key === key)?.label;
  return paired ?? `${label ? `${brief(deviceName(label), 20)} ` : ""}${key.slice(0, 16)}`;
}

const MOST_LEFT_OUT = 10;

/** With automatic sync on, the names of the trusted devices that cannot read what it sends. */
export function devicesLeftOut(clone: Clone, snapshot: Snapshot): string[] | undefined {
  const { config } = clone;
  const keys = isSwitchedOn(config, "autoSync") ? keysLeftOut(snapshot, new Set(valuesOf(config, "reader"))) : [];
  return keys.length > 0
    ? keys.slice(0, MOST_LEFT_OUT).map((key) => nameOfDevice(clone, snapshot.local, key))
    : undefined;
}
