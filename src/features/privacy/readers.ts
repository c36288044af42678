// Gathers who can read a private record, and asks a person about readers that are new.
import { Failure } from "../../core/failure.ts";
import { audienceOf, decideReaders } from "../../core/privacy/decide.ts";
import { MOST_READERS } from "../../core/private/cover.ts";
import { lines } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { addLocalConfig } from "../../host/git/config.ts";
import { keyOf, valuesOf } from "../../host/settings/personal.ts";
import type { Clone } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import { nameOfDevice } from "./clone.ts";

export interface Readers {
  /** Their public keys, this device's first. */
  readers: string[];
  audience: string;
  /** The same devices by name, and the proposed ones that nobody has confirmed. */
  names: string[];
  unconfirmed: string[];
}

async function isAccepted({ terminal }: Environment, names: string[]): Promise<boolean> {
  if (!terminal.interactive) return false;
  terminal.notice(
    lines(
      "The repository proposes these devices as readers of your private handovers:",
      names.map((name) => `  ${name}`),
    ),
  );
  return /^y(es)?$/i.test((await terminal.ask("Let them read this one and later ones? [y/N] ")).trim());
}

/** `asks` is false where nothing is being published. */
export async function readersNow(
  clone: Clone,
  snapshot: Snapshot,
  input: { accept_readers?: boolean },
  asks = true,
): Promise<Readers> {
  const { env, repository, config, declarations: { privateFile, authority }, trust } = clone;
  const { ageRecipient } = await import("../../core/privacy/age.ts");
  const proposes = privateFile
    && (await import("../../core/settings/parse.ts")).parsePrivate(privateFile).proposesTrustList;
  const listed = proposes ? await keysOnDefaultBranch(repository, authority) : [];
  const confirmed = new Set(valuesOf(config, "reader"));
  const decided = decideReaders({ trust, proposed: [...listed].filter(ageRecipient), confirmed });
  const named = (keys: string[]): string[] => keys.map((key) => nameOfDevice(clone, snapshot.local, key));
  const accepts = asks && decided.unconfirmed.length > 0
    && (input.accept_readers || await isAccepted(env, named(decided.unconfirmed)));
  const readers = [...decided.readers.filter(ageRecipient), ...accepts ? decided.unconfirmed : []];
  if (readers.length > MOST_READERS) {
    const message =
      `A private record has room for ${MOST_READERS} readers, and this one would have ${readers.length}. Remove some pairs or listed keys.`;
    throw new Failure("declined", "too_many_readers", message);
  }
  for (const key of accepts ? decided.unconfirmed : []) await addLocalConfig(repository.git, keyOf("reader"), key);
  return {
    readers,
    audience: await audienceOf(readers),
    names: named(readers),
    unconfirmed: accepts ? [] : named(decided.unconfirmed),
  };
}
