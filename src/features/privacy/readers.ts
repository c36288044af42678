// Settles who can read the next record of this branch, asks a person about readers that are new, and encrypts a
// record to them.
import { MOST_READERS } from "../../core/codec/content.ts";
import { plainText, type Privacy, publicPart } from "../../core/codec/private.ts";
import { Failure } from "../../core/failure.ts";
import { audienceOf, decidePrivacy, decideReaders, type Ground, type PrivacyFacts } from "../../core/privacy/decide.ts";
import { admit } from "../../core/record/admission.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import { seal, type Sealed } from "../../core/record/seal.ts";
import { lines } from "../../core/text.ts";
import { addLocalConfig } from "../../host/git/config.ts";
import { keyOf, valuesOf } from "../../host/settings/personal.ts";
import { unpushedCommits } from "../../host/store/remote-tips.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { hasHadPrivateWork, isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { nameOfDevice, privacyOfClone, privacyRequired } from "./clone.ts";

/** Who can read a record. One that is `words_only` is in clear although the work is private. */
export type Audience = { is: "plain" } | { is: "words_only" } | { is: "private"; ground: Ground } & Readers;

/** What a publication's flags say about its readers. */
export interface PrivacyIntent extends Pick<PrivacyFacts, "asked" | "isAutomatic"> {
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
}

async function isAccepted({ terminal }: Workspace, names: string[]): Promise<boolean> {
  if (!terminal.interactive) return false;
  terminal.notice(
    lines(
      "The repository proposes these devices as readers of your private handovers:",
      names.map((name) => `  ${name}`),
    ),
  );
  return /^y(es)?$/i.test((await terminal.ask("Let them read this one and later ones? [y/N] ")).trim());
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
  if (readers.length > MOST_READERS) {
    const message =
      `A private record has room for ${MOST_READERS} readers, and this one would have ${readers.length}. Remove some pairs or listed keys.`;
    throw new Failure("declined", "too_many_readers", message);
  }
  for (const key of accepted) await addLocalConfig(workspace.git, keyOf("reader"), key);
  return {
    readers,
    digest: await audienceOf(readers),
    names: named(readers),
    unconfirmed: accepts ? [] : named(decided.unconfirmed),
  };
}

/** By chance, base64 can look like a secret, which admission refuses. Encrypting again gives other text. */
const MOST_TRIES = 20;

export async function sealPrivately(
  record: ContinuityRecord,
  seed: Uint8Array,
  { readers }: Readers,
  privacy: Privacy,
  inTheOpen: Parameters<typeof publicPart>[3],
): Promise<Sealed> {
  const { encryptToText } = await import("../../core/privacy/age.ts");
  for (let tries = 1;; tries++) {
    const armoured = await encryptToText(plainText(record, privacy), readers);
    const sealed = await seal(await publicPart(record, readers.length, armoured, inTheOpen), seed);
    const admission = await admit(sealed, { repository: record.repository });
    if ("stored" in admission) return sealed;
    if (tries === MOST_TRIES) throw new Failure("internal", admission.refusal.code, admission.refusal.message);
  }
}

/** Whether the branch goes on from a private record. One that this device cannot read has no words to protect here. */
async function followsPrivateRecord({ store }: WithStore, { graph, position, local }: Snapshot): Promise<boolean> {
  const nearest = graph.wayBack(graph.survivor(position?.record)).find(({ readers }) => readers);
  if (nearest) await store.unlock(local, [nearest]);
  return nearest?.access === "open";
}

/** Code that was taken from a private record follows a `git switch` to any branch, until it is pushed or put away. */
async function mayHavePrivateCode(workspace: Workspace, { local }: Snapshot): Promise<boolean> {
  if (!readCheckoutCode(workspace).held.some(({ record }) => local.records.get(record)?.readers)) return false;
  return (await workspace.changes.paths()).length > 0 || await unpushedCommits(workspace) > 0;
}

/** `writtenOn` is the branch of the handover, which may be another than the present one. */
async function continuesPrivateWork(
  workspace: WithStore,
  snapshot: Snapshot,
  writtenOn = workspace.stateKey,
): Promise<boolean> {
  return [...new Set([workspace.stateKey, writtenOn])].some((stateKey) => isOnPrivateLine({ ...workspace, stateKey }))
    || await followsPrivateRecord(workspace, snapshot) || await mayHavePrivateCode(workspace, snapshot);
}

/** It may ask the person about readers that the repository proposes. */
export async function settleAudience(
  workspace: WithStore,
  snapshot: Snapshot,
  intent: PrivacyIntent,
  writtenOn?: string,
): Promise<Audience> {
  const ofClone = await privacyOfClone(workspace, snapshot.local);
  const continuesPrivate = !ofClone && await continuesPrivateWork(workspace, snapshot, writtenOn);
  const verdict = decidePrivacy({ ...intent, ofClone, continuesPrivate });
  if (verdict.is === "refused") throw privacyRequired("published");
  if (verdict.is !== "private") return verdict;
  return { ...verdict, ...await readersNow(workspace, snapshot, intent.acceptsReaders ? "accept" : "ask") };
}

/** Whether this branch's last record is private and for other readers than a new one would be. */
export async function haveReadersChanged(opened: Workspace, intent: PrivacyIntent): Promise<boolean> {
  if (intent.asked === "public" || !hasHadPrivateWork(opened) && !isOnPrivateLine(opened)) return false;
  const workspace = await openStore(opened);
  const snapshot = await readSnapshot(workspace);
  const last = snapshot.local.records.get(snapshot.position?.record ?? "");
  const whole = last?.readers ? await workspace.store.admitAgain(snapshot.local, last.id) : undefined;
  if (!whole || "refusal" in whole || !whole.audience) return false;
  const now = await readersNow(workspace, snapshot, "leave_out");
  return whole.audience !== now.digest || intent.acceptsReaders && now.unconfirmed.length > 0;
}
