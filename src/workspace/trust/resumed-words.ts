// Words that came from another device stay in local state after a resume. Their signer is judged again whenever they
// are about to be shown or repeated, since a key may have been retired, or a record withdrawn, in the meantime.
import { fromHex } from "../../core/crypto/hex.ts";
import { asFailure } from "../../core/failure.ts";
import type { Decision } from "../../core/record/format.ts";
import { resumedWith } from "../../core/state/decisions.ts";
import { textField } from "../../core/state/fields.ts";
import { isOwnDevice, type Trust, trustOf } from "../../core/trust.ts";
import { shortDigest } from "../../host/digest.ts";
import { isDerived, isResumed, type Note, readNote, STEPS_AT } from "../state/notes.ts";
import { FOLLOWS } from "../state/resolution.ts";
import type { Workspace } from "../workspace.ts";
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

export class WordsTrust {
  readonly #workspace: Workspace;
  #current?: Promise<CurrentTrust & { keyByNode: Map<string, string> }>;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Loaded only when there are words from elsewhere, so that other hooks stay quick. */
  async #read(): Promise<CurrentTrust & { keyByNode: Map<string, string> }> {
    const current = await (await import("./current.ts")).currentTrust(this.#workspace);
    const keyByNode = new Map<string, string>();
    const { allowed, mine, unpaired, retired, teammates, disowned } = current.list;
    for (const key of new Set([...allowed, ...mine, ...unpaired, ...retired, ...teammates.keys(), ...disowned])) {
      keyByNode.set(shortDigest(fromHex(key)), key);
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

  /** Whether `node` is, or once was, another device of this person's. */
  async isOwnDevice(node: string): Promise<boolean> {
    const { list, keyByNode } = await (this.#current ??= this.#read());
    return isOwnDevice(list, keyByNode.get(node) ?? "");
  }

  async isWithdrawn(record: string): Promise<boolean> {
    return (await (this.#current ??= this.#read())).withdrawn.has(record);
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
    const { fields, resumedFrom } = note;
    if (resumedFrom) return this.ofRecord(resumedFrom.record, resumedFrom.node, resumedFrom.isOwnKey);
    const follows = isDerived(note) && !fields[WORDLESS] && textField(fields, FOLLOWS);
    const source = follows && readNote(this.#workspace, "handover", follows);
    // The source may itself be derived from a to-do list. That one names a written or resumed handover, so it ends
    // there.
    const isBetween = source && STEPS_AT in source.fields && !(STEPS_AT in fields);
    return source && (isResumed(source) || isBetween) ? { withheld: (await this.of(source)).withheld } : {};
  }

  /** Leaves out the decisions that came with a record whose words are withheld. */
  async decisions<D extends Decision>(all: D[]): Promise<D[]> {
    const origins = new Set(all.map(resumedWith));
    origins.delete(undefined);
    if (origins.size === 0) return all;
    const workspace = this.#workspace;
    const withheld = new Set<string | undefined>();
    for (const name of workspace.state.list("handovers")) {
      const id = /--continuity--.*--(\w{16})\.md$/.exec(name)?.[1];
      const note = origins.has(id) && readNote(workspace, "handover", name);
      if (note && (await this.of(note)).withheld) withheld.add(id);
    }
    return all.filter((decision) => !withheld.has(resumedWith(decision)));
  }
}
