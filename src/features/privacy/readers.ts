// Gathers who can read a private record, asks a person about readers that are new, and encrypts a record to them.
import { MOST_READERS } from "../../core/codec/content.ts";
import { plainText, publicPart } from "../../core/codec/private.ts";
import { Failure } from "../../core/failure.ts";
import { audienceOf, decideReaders } from "../../core/privacy/decide.ts";
import { admit } from "../../core/record/admission.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import { seal, type Sealed } from "../../core/record/seal.ts";
import { lines } from "../../core/text.ts";
import { addLocalConfig } from "../../host/git/config.ts";
import { keyOf, valuesOf } from "../../host/settings/personal.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { nameOfDevice } from "./clone.ts";

export interface Readers {
  /** Their public keys, this device's first. */
  readers: string[];
  /** The same for the same keys, in any order. */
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
export async function readersNow(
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
  const readers = [...decided.readers.filter(ageRecipient), ...accepts ? decided.unconfirmed : []];
  if (readers.length > MOST_READERS) {
    const message =
      `A private record has room for ${MOST_READERS} readers, and this one would have ${readers.length}. Remove some pairs or listed keys.`;
    throw new Failure("declined", "too_many_readers", message);
  }
  for (const key of accepts ? decided.unconfirmed : []) await addLocalConfig(workspace.git, keyOf("reader"), key);
  return {
    readers,
    digest: await audienceOf(readers),
    names: named(readers),
    unconfirmed: accepts ? [] : named(decided.unconfirmed),
  };
}

/** Base64 holds one of admission's secret shapes by chance now and then. New randomness gives other text. */
const MOST_TRIES = 20;

export async function sealPrivately(
  record: ContinuityRecord,
  seed: Uint8Array,
  { readers, digest }: Readers,
  replaces: string[],
): Promise<Sealed> {
  const { encryptToText } = await import("../../core/privacy/age.ts");
  for (let tries = 1;; tries++) {
    const armoured = await encryptToText(plainText(record, digest), readers);
    const sealed = await seal(await publicPart(record, readers.length, armoured, replaces), seed);
    const admission = await admit(sealed, { repository: record.repository });
    if ("stored" in admission) return sealed;
    if (tries === MOST_TRIES) throw new Failure("internal", admission.refusal.code, admission.refusal.message);
  }
}
