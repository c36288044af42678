// Settles who can read the next record of this branch, and asks a person about readers that are new.
import { MOST_READERS } from "../../core/codec/content.ts";
import { Failure } from "../../core/failure.ts";
import { shortKey } from "../../core/people/handed.ts";
import {
  audienceOf,
  decidePrivacy,
  decideReaders,
  type Ground,
  ownReaders,
  type PrivacyFacts,
} from "../../core/privacy/decide.ts";
import { lines, suggestion } from "../../core/text.ts";
import { trustOf } from "../../core/trust.ts";
import { addLocalConfig } from "../../host/git/config.ts";
import { isYes } from "../../host/invocation.ts";
import { keyOf, valuesOf } from "../../host/settings/personal.ts";
import type { Note } from "../../workspace/state/notes.ts";
import { hasHadPrivateWork, isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { nameOfDevice, privacyOfClone, privacyRequired } from "./clone.ts";
import { continuesPrivateWork } from "./continued.ts";

/** Who can read a record. One that is `words_only` is in clear although the work is private. */
export type Audience = { is: "plain" } | { is: "words_only" } | { is: "private"; ground: Ground } & Readers;

/** What a publication's flags say about its readers. */
export interface PrivacyIntent extends Pick<PrivacyFacts, "asked" | "isAutomatic" | "to"> {
  acceptsReaders: boolean;
}

export interface Readers {
  /** Their public keys, this device's first. */
  readers: string[];
  /** A digest of those keys that does not depend on their order. */
  digest: string;
  /** The same devices by name, and the proposed ones that nobody has confirmed. */
  names: string[];
  unconfirmed: string[];
  /** Present when it is handed to a teammate, whose devices are among the readers. */
  recipient?: Recipient;
}

export interface Recipient {
  name: string;
  /** The keys of their devices, and the same devices by name. */
  keys: string[];
  devices: string[];
}

function refuseTooMany(readers: string[]): void {
  if (readers.length <= MOST_READERS) return;
  const message =
    `A private record has room for ${MOST_READERS} readers, and this one would have ${readers.length}. Remove some pairs or listed keys.`;
  throw new Failure("declined", "too_many_readers", message);
}

/** This person's devices and that teammate's. The readers that a repository proposes are not among them. */
async function readersWith(workspace: WithStore, { local }: Snapshot, typed: string): Promise<Readers> {
  const { trust } = workspace;
  const { ageRecipient } = await import("../../core/privacy/age.ts");
  const known = [...new Set(trust.teammates.values())];
  const name = known.find((one) => one.toLowerCase() === typed.trim().normalize().toLowerCase());
  const keys = [...trust.teammates.keys()]
    .filter((key) => trust.teammates.get(key) === name && trustOf(trust, key) === "trusted" && ageRecipient(key));
  if (name === undefined || keys.length === 0) {
    const remedy =
      "To add one, run majordomus pair --teammate NAME CODE, with the code that majordomus pair prints for them.";
    const message = `No teammate of that name has a device that counts here, so nothing was published. ${
      known.length > 0 ? suggestion(typed, known) : ""
    }`;
    throw new Failure("missing", "teammate_unknown", `${message.trim()} ${remedy} The handover is saved.`);
  }
  const readers = [...ownReaders(trust).filter(ageRecipient), ...keys];
  refuseTooMany(readers);
  const names = readers.map((key) => nameOfDevice(workspace, local, key));
  const recipient = { name, keys, devices: names.slice(-keys.length) };
  return { readers, digest: await audienceOf(readers), names, unconfirmed: [], recipient };
}

async function isAccepted({ terminal }: Workspace, names: string[]): Promise<boolean> {
  if (!terminal.interactive) return false;
  terminal.notice(
    lines(
      "The repository proposes these devices as readers of your private handovers:",
      names.map((name) => `  ${name}`),
    ),
  );
  return await isYes(terminal, "Let them read this one and later ones?");
}

/** `newReaders` says what to do about those whom the repository proposes and nobody has confirmed. */
async function readersNow(
  workspace: WithStore,
  snapshot: Snapshot,
  newReaders: "accept" | "ask" | "leave_out",
): Promise<Readers> {
  const { config, declarations: { privateFile, authority }, trust } = workspace;
  const { ageRecipient } = await import("../../core/privacy/age.ts");
  const proposes = privateFile
    && (await import("../../core/settings/parse.ts")).parsePrivate(privateFile).proposesTrustList;
  const listed = proposes ? await keysOnDefaultBranch(workspace, authority) : [];
  const confirmed = new Set(valuesOf(config, "reader"));
  const decided = decideReaders({ trust, proposed: [...listed].filter(ageRecipient), confirmed });
  const named = (keys: string[]): string[] => keys.map((key) => nameOfDevice(workspace, snapshot.local, key));
  const accepts = newReaders !== "leave_out" && decided.unconfirmed.length > 0
    && (newReaders === "accept" || await isAccepted(workspace, named(decided.unconfirmed)));
  const accepted = accepts ? decided.unconfirmed : [];
  const readers = [...decided.readers.filter(ageRecipient), ...accepted];
  refuseTooMany(readers);
  for (const key of accepted) await addLocalConfig(workspace.git, keyOf("reader"), key);
  return {
    readers,
    digest: await audienceOf(readers),
    names: named(readers),
    unconfirmed: accepts ? [] : named(decided.unconfirmed),
  };
}

/** It may ask the person about readers that the repository proposes. */
export async function settleAudience(
  workspace: WithStore,
  snapshot: Snapshot,
  intent: PrivacyIntent,
  note: Note,
): Promise<Audience> {
  const ofClone = await privacyOfClone(workspace, snapshot.local);
  const continuesPrivate = !ofClone && await continuesPrivateWork(workspace, snapshot, note);
  const verdict = decidePrivacy({ ...intent, ofClone, continuesPrivate, isSandbox: !!workspace.key?.sandbox });
  if (verdict.is === "refused") throw privacyRequired("published");
  if (verdict.is !== "private") return verdict;
  if (intent.to !== undefined) return { ...verdict, ...await readersWith(workspace, snapshot, intent.to) };
  return { ...verdict, ...await readersNow(workspace, snapshot, intent.acceptsReaders ? "accept" : "ask") };
}

/**
 * Whether this branch's last record is private and for other readers than a new one would be. Automatic sync makes no
 * record for a new device of this person's, since that is given the keys. Nor does it undo a hand-over.
 */
export async function haveReadersChanged(opened: Workspace, intent: PrivacyIntent): Promise<boolean> {
  if (intent.asked === "public" || !hasHadPrivateWork(opened) && !isOnPrivateLine(opened)) return false;
  const workspace = await openStore(opened);
  const snapshot = await readSnapshot(workspace);
  const last = snapshot.local.records.get(snapshot.position?.record ?? "");
  if (intent.isAutomatic && last?.scope === "handed") return false;
  const whole = last?.readers ? await workspace.store.admitAgain(snapshot.local, last.id) : undefined;
  if (!whole || "refusal" in whole || !whole.audience) return false;
  const now = await readersNow(workspace, snapshot, "leave_out");
  const { read_by } = whole.stored.record;
  if (intent.isAutomatic && read_by) {
    const own = ownReaders(workspace.trust);
    return read_by.some((one) => !now.readers.map(shortKey).includes(one))
      || now.readers.some((key) => !own.includes(key) && !read_by.includes(shortKey(key)));
  }
  return whole.audience !== now.digest || intent.acceptsReaders && now.unconfirmed.length > 0;
}
