// Words that came from another device stay in local state after a resume. Their signer is judged again whenever they
// are about to be shown or repeated, since a key may have been retired, or a record withdrawn, in the meantime.
import { fromHex } from "../../core/crypto/hex.ts";
import { asFailure } from "../../core/failure.ts";
import { CARRIED } from "../../core/record/carried.ts";
import type { Decision } from "../../core/record/format.ts";
import { decisionLine } from "../../core/state/decisions.ts";
import { textField } from "../../core/state/fields.ts";
import { type Trust, trustOf } from "../../core/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { isCarried, isDerived, type Note, readNote } from "../state/notes.ts";
import { FOLLOWS } from "../state/resolution.ts";
import { STEPS_AT } from "../state/steps.ts";
import type { CurrentTrust } from "./current.ts";

export interface Verdict {
  /** Absent for words that were written in this clone. */
  trust?: Trust;
  /** Why they must not be shown or repeated. */
  withheld?: string;
}

/** The field that marks a derived handover which repeats nobody's words. */
export const WORDLESS = "wordless";

const refused = (withheld: string): Verdict => ({ trust: "untrusted", withheld });

export class NoteTrust {
  readonly #env: Environment;
  #current?: Promise<CurrentTrust & { keyByNode: Map<string, string> }>;

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Loaded only when there are words from elsewhere, so that other hooks stay quick. */
  async #read(): Promise<CurrentTrust & { keyByNode: Map<string, string> }> {
    const current = await (await import("./current.ts")).currentTrust(this.#env);
    const keyByNode = new Map<string, string>();
    const { allowed, paired, unpaired, retired } = current.list;
    for (const key of [...allowed, ...paired, ...unpaired, ...retired]) {
      keyByNode.set(await (await import("../../core/crypto/digest.ts")).h32(fromHex(key)), key);
    }
    return { ...current, keyByNode };
  }

  /** `node` names the device that signed the record. Without it, only a withdrawal can be seen. */
  async ofRecord(record: string, node?: string, isOwn = false): Promise<Verdict> {
    try {
      const { list, withdrawn, keyByNode } = await (this.#current ??= this.#read());
      if (withdrawn.has(record)) return refused("its record has been withdrawn");
      if (node === undefined) return {};
      const key = keyByNode.get(node) ?? "";
      if (list.retired.has(key)) return refused("its signer's key has been retired");
      const trust = isOwn ? "this_device" : trustOf(list, key);
      return trust === "untrusted" ? refused("its signer is no longer on the trust list, or paired") : { trust };
    } catch (error) {
      return refused(`its signer could not be checked (${asFailure(error).message})`);
    }
  }

  /** Of the records that a sync saved, those whose words are not withheld now. */
  async stillCounting<Saved extends { record: string; node?: string; own?: boolean }>(
    saved: Saved[],
  ): Promise<Saved[]> {
    const verdicts = await Promise.all(saved.map(({ record, node, own }) => this.ofRecord(record, node, own)));
    return saved.filter((_, at) => !verdicts[at].withheld);
  }

  /** A derived handover is judged by the one whose words it repeats. */
  async of(note: Note): Promise<Verdict> {
    const { fields } = note;
    if (isCarried(note)) {
      const node = textField(fields, "worktree")?.replace("continuity:", "") ?? "";
      return this.ofRecord(String(fields.continuity_record), node, fields.continuity_trust === "this_device");
    }
    const follows = isDerived(note) && !fields[WORDLESS] && textField(fields, FOLLOWS);
    const source = follows && readNote(await this.#env.checkout(), "handover", follows);
    // One from a to-do list may stand between. It names no other of its kind.
    const isBetween = source && STEPS_AT in source.fields && !(STEPS_AT in fields);
    return source && (isCarried(source) || isBetween) ? { withheld: (await this.of(source)).withheld } : {};
  }

  /** Leaves out the decisions that came with a record whose words are withheld. */
  async decisions<D extends Decision>(all: D[]): Promise<D[]> {
    const origin = (decision: D): string | undefined =>
      /^continuity (\w{16})/.exec(decisionLine(decision, CARRIED) ?? "")?.[1];
    const origins = new Set(all.map(origin));
    origins.delete(undefined);
    if (origins.size === 0) return all;
    const checkout = await this.#env.checkout();
    const withheld = new Set<string | undefined>();
    for (const name of checkout.state.list("handovers")) {
      const id = /--continuity--.*--(\w{16})\.md$/.exec(name)?.[1];
      const note = origins.has(id) && readNote(checkout, "handover", name);
      if (note && (await this.of(note)).withheld) withheld.add(id);
    }
    return all.filter((decision) => !withheld.has(origin(decision)));
  }
}
