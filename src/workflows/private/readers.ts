// Gathers whether a new record is private and who can read it, and asks a person about readers that are new.
import { brief } from "../../core/briefing/phrases.ts";
import { Failure } from "../../core/failure.ts";
import { listField, textField } from "../../core/notes/fields.ts";
import { MOST_READERS } from "../../core/private/cover.ts";
import { audienceOf, decidePrivacy, decideReaders } from "../../core/private/decide.ts";
import { PRIVATE_FILE } from "../../core/settings/defaults.ts";
import { lines } from "../../core/text.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import type { Environment } from "../../host/environment.ts";
import { addLocalConfig } from "../../host/git/config.ts";
import { isSwitchedOn, READER_KEY } from "../../host/settings/personal.ts";
import type { Note } from "../../host/state/notes.ts";
import { findTask } from "../../host/state/task.ts";
import { PrivateMarks } from "../../host/store/private-marks.ts";
import { keysOnDefaultBranch } from "../../host/trust/current.ts";
import { pairedDevices } from "../../host/trust/pairs.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { isOpened, isPrivateBranch, isPrivateTask, markPrivate } from "./marks.ts";

export interface PrivacyInput {
  private?: boolean;
  public?: boolean;
  accept_readers?: boolean;
}

export interface Privacy {
  /** Their public keys, this device's first. */
  readers: string[];
  audience: string;
  /** The same devices by name, and the proposed ones that nobody has confirmed. */
  names: string[];
  unconfirmed: string[];
}

async function repositorySettings(
  { declarations: { privateFile } }: Clone,
): Promise<{ required?: boolean; proposesTrustList?: boolean }> {
  return privateFile ? (await import("../../core/settings/parse.ts")).parsePrivate(privateFile) : {};
}

/** Checks the flags. `--private` is noted at once, so that a handover which it fails to publish never goes public later. */
export async function notePrivacyFlags(env: Environment, input: PrivacyInput): Promise<void> {
  if (input.private && input.public) throw new Failure("usage", "usage", "Pass --private or --public, not both.");
  if (input.private) markPrivate(await env.checkout());
}

/** A label in a record is its signer's own claim, so a device that is not paired is named with its key too. */
function nameOf({ env, key: own }: Clone, { local }: Snapshot, key: string): string {
  if (key === own?.publicKey) return own.device.label;
  const paired = pairedDevices(env.variables).find((device) => device.key === key)?.label;
  const label = paired ?? [...local.records.values()].findLast((record) => record.key === key)?.label;
  return paired ?? `${label ? `${brief(deviceName(label), 20)} ` : ""}${key.slice(0, 16)}`;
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
export async function readersNow(clone: Clone, snapshot: Snapshot, input: PrivacyInput, asks = true): Promise<Privacy> {
  const { env, repository, declarations, trust } = clone;
  const [{ proposesTrustList }, config, { ageRecipient }] = await Promise.all([
    repositorySettings(clone),
    env.config(),
    import("../../core/private/age.ts"),
  ]);
  const listed = proposesTrustList ? await keysOnDefaultBranch(repository, declarations.authority) : [];
  const confirmed = new Set(config.all(READER_KEY));
  const decided = decideReaders({ trust, proposed: [...listed].filter(ageRecipient), confirmed });
  const named = (keys: string[]): string[] => keys.map((key) => nameOf(clone, snapshot, key));
  const accepts = asks && decided.unconfirmed.length > 0
    && (input.accept_readers || await isAccepted(env, named(decided.unconfirmed)));
  const readers = [...decided.readers.filter(ageRecipient), ...accepts ? decided.unconfirmed : []];
  if (readers.length > MOST_READERS) {
    const message =
      `A private record has room for ${MOST_READERS} readers, and this one would have ${readers.length}. Remove some pairs or listed keys.`;
    throw new Failure("declined", "too_many_readers", message);
  }
  for (const key of accepts ? decided.unconfirmed : []) await addLocalConfig(repository.git, READER_KEY, key);
  return {
    readers,
    audience: await audienceOf(readers),
    names: named(readers),
    unconfirmed: accepts ? [] : named(decided.unconfirmed),
  };
}

/** Undefined for a public record. `note` is the handover that it will hold. */
export async function privacyFor(
  clone: Clone,
  snapshot: Snapshot,
  note: Note,
  input: PrivacyInput,
  asks = true,
): Promise<Privacy | undefined> {
  const [checkout, config, { required = false }] = await Promise.all([
    clone.env.checkout(),
    clone.env.config(),
    repositorySettings(clone),
  ]);
  const marks = new PrivateMarks(checkout);
  const { graph, position } = snapshot;
  const taskId = textField(note.fields, "task_id") ?? "";
  const task = marks.isEmpty || isOpened(checkout, marks, taskId) ? undefined : findTask(checkout.state, taskId);
  const verdict = decidePrivacy({
    asked: input.private ? "private" : input.public ? "public" : undefined,
    isPreferred: isSwitchedOn(config, "private"),
    isRequired: required,
    continuesPrivate: graph.survivor(position?.record)?.readers !== undefined
      || isPrivateBranch(checkout, marks) || marks.has("branch", textField(note.fields, "branch") ?? "")
      || isPrivateTask(marks, task, task && listField(task.fields, "earlier_titles")),
  });
  if (verdict === "refused") {
    const message =
      `${PRIVATE_FILE} on the default branch requires private records, so nothing was published. Leave out --public.`;
    throw new Failure("declined", "private_required", message);
  }
  return verdict === "private" ? readersNow(clone, snapshot, input, asks) : undefined;
}

/** Whether this branch's last record is private and for other readers than a new one would be. */
export async function haveReadersChanged(env: Environment, input: PrivacyInput): Promise<boolean> {
  if (input.public || !isPrivateBranch(await env.checkout())) return false;
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  const last = snapshot.local.records.get(snapshot.position?.record ?? "");
  const whole = last?.readers ? await clone.store.admitAgain(snapshot.local, last.id) : undefined;
  if (!whole || "refusal" in whole || !whole.audience) return false;
  const now = await readersNow(clone, snapshot, input, false);
  return whole.audience !== now.audience || !!input.accept_readers && now.unconfirmed.length > 0;
}
