// Whether a clone is private, so that all it publishes is encrypted, and which devices that leaves out.
import { brief } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import { Failure } from "../../core/failure.ts";
import { lockedHead } from "../../core/lineage/offers.ts";
import { type CloneGround, groundOfClone, keysLeftOut } from "../../core/privacy/decide.ts";
import { PRIVATE_FILE } from "../../core/settings/defaults.ts";
import { isOwnDevice } from "../../core/trust.ts";
import { workingFile } from "../../host/settings/files.ts";
import { lastSeenSettings, pushedPlaces } from "../../host/settings/last-seen.ts";
import { checkSettings, isSwitchedOn, valuesOf } from "../../host/settings/personal.ts";
import { hasHadPrivateWork } from "../../workspace/state/private-work.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A requirement can only add privacy, so every copy of the file that this clone knows of counts. */
async function isRequired(workspace: WithStore): Promise<boolean> {
  const { declarations, config } = workspace;
  const places = config.remotes().flatMap((remote) => [remote, ...pushedPlaces(workspace, remote)]);
  const files = [
    declarations.privateFile,
    workingFile(workspace, PRIVATE_FILE),
    ...places.map((place) => lastSeenSettings(workspace, place)?.files.get(PRIVATE_FILE)),
  ].filter((file) => file !== undefined);
  if (files.length === 0) return false;
  const { parsePrivate } = await import("../../core/settings/parse.ts");
  return files.map(parsePrivate).some(({ required }) => required);
}

export const holdsOwnPrivateWork = ({ trust }: WithStore, { records }: Contents): boolean =>
  [...records.values()].some(({ readers, key, scope }) => readers !== undefined && !scope && isOwnDevice(trust, key));

/** Why the clone is private. Undefined when it is not. It fails where a setting cannot be read. */
export async function privacyOfClone(workspace: WithStore, local: Contents): Promise<CloneGround | undefined> {
  const { config } = workspace;
  checkSettings(config);
  return groundOfClone({
    required: await isRequired(workspace),
    auto_sync: isSwitchedOn(config, "autoSync"),
    setting: isSwitchedOn(config, "private"),
    private_work: hasHadPrivateWork(workspace) || holdsOwnPrivateWork(workspace, local),
  });
}

export function privacyRequired(undone: "published" | "sent"): Failure {
  const remedy = undone === "published" ? "Leave out --public." : "majordomus leave sends the work encrypted.";
  const message = `${PRIVATE_FILE} requires private records, so nothing was ${undone}. ${remedy}`;
  return new Failure("declined", "private_required", message);
}

/** A label in a record is its signer's own claim, so a device that is not paired is named with its key too. */
export function nameOfDevice(workspace: WithStore, { records }: Contents, key: string): string {
  const { key: own } = workspace;
  if (key === own?.publicKey) return own.device.label;
  const paired = workspace.roster.labels.get(key);
  if (paired !== undefined) return paired;
  const label = [...records.values()].findLast((record) => record.key === key)?.label;
  const shortKey = key.slice(0, 16);
  return label ? `${brief(deviceName(label), 20)} ${shortKey}` : shortKey;
}

const MOST_LEFT_OUT = 10;

/** With automatic sync on, the names of the trusted devices that cannot read what it sends. */
export function devicesLeftOut(workspace: WithStore, snapshot: Snapshot): string[] | undefined {
  const { config } = workspace;
  const all = isSwitchedOn(config, "autoSync") ? keysLeftOut(snapshot, new Set(valuesOf(config, "reader"))) : [];
  // Work that cannot be read here comes with the same advice.
  const keys = all.length > 0 ? all.filter((key) => key !== lockedHead(snapshot)?.key) : [];
  return keys.length > 0
    ? keys.slice(0, MOST_LEFT_OUT).map((key) => nameOfDevice(workspace, snapshot.local, key))
    : undefined;
}

/** Whether the clone is private by what its settings and its state say. Only the store can show that it is not. */
export function isKnownToBePrivate(workspace: Workspace): boolean {
  const { config } = workspace;
  checkSettings(config);
  return isSwitchedOn(config, "private") || isSwitchedOn(config, "autoSync") || hasHadPrivateWork(workspace);
}
