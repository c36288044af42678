// Moves carried code between clones. A sync sends it and removes what has ended, in the same push as the records where
// it can. An export holds it for where no push is possible.
import { type Delivered, waitingCode } from "../../core/carry/lifetime.ts";
import type { Failed } from "../../core/hosts/cause.ts";
import { describeCause, describeKeptRefs, remedyForCode } from "../../core/hosts/wording.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import type { ExportedCode } from "../../core/record/export-file.ts";
import { lines, short } from "../../core/text.ts";
import { committedPayload, digestOf, inUsersName, keepPayload } from "../../host/carry/payload.ts";
import { dropRefs, type LocalCode, localCode, withCodeLock, WORK_REFS, workRef } from "../../host/carry/refs.ts";
import type { Repository } from "../../host/git/repository.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";

export interface CodePolicy {
  /** The remote is this clone's own, so it gets the code that was left for none in particular. */
  isOwnRemote: boolean;
  /** The remote has lately refused code, and nobody has asked to try again. */
  sendsNone?: boolean;
  /** Set for an endpoint beside the main one: the code that the main one has, which is no longer marked unsent. */
  copies?: { has(record: string): boolean };
  withdrawn: { has(record: string): boolean };
  /** Whether the code of a record that is not encrypted may be sent. */
  mayGoInClear(local: Contents, record: string): Promise<boolean>;
  /** The records whose code may be removed, given what the remote holds. */
  ended(local: Contents, delivered?: Delivered): { has(record: string): boolean };
}

interface Due {
  send: LocalCode[];
  /** Records whose code is to be removed there. */
  remove: string[];
  /** More has ended there, but the host is not to be asked. */
  keepsMore: boolean;
  /** Local refs that are of no more use once both are done. */
  spent: string[];
}

const refspecsOf = ({ send, remove }: Pick<Due, "send" | "remove">): string[] => [
  // Only this clone can have the bytes that were signed, so anything else under that name gives way.
  ...send.map(({ commit, record }) => `+${commit}:${workRef(record)}`),
  ...remove.map((record) => `:${workRef(record)}`),
];

/** A command line has a limit on its length, so one sync removes this many and leaves the rest to the next. */
const MOST_REMOVED = 200;

export class CodeExchange {
  readonly #repository: Repository;
  readonly #link: RemoteLink;
  readonly #policy: CodePolicy;
  readonly #found: Diagnostic[];
  #shared?: Due;
  /** Whether the remote took the code that it was last offered. */
  wasTaken?: boolean;
  refusal?: Failed;

  /** What goes wrong is added to `found`. */
  constructor(repository: Repository, link: RemoteLink, policy: CodePolicy, found: Diagnostic[]) {
    this.#found = found;
    this.#repository = repository;
    this.#link = link;
    this.#policy = policy;
  }

  async #mayGo(local: Contents, { record }: LocalCode): Promise<boolean> {
    if (local.records.get(record)?.readers || await this.#policy.mayGoInClear(local, record)) return true;
    const remedy = `To send it in clear: \`majordomus sync --release --record ${short(record)}\``;
    const cause = `The code of record ${short(record)} is not encrypted, and waits here because this clone is private.`;
    this.#found.push(diagnostic("warning", "held_back", `${cause} ${remedy}`));
    return false;
  }

  async #due(local: Contents, hasRecord: Delivered["record"], sends = !this.#policy.sendsNone): Promise<Due> {
    const listed = this.#link.code;
    const here = await localCode(this.#repository);
    const { isOwnRemote, copies, withdrawn } = this.#policy;
    const isDue = ({ kind, leftFor, record }: LocalCode): boolean =>
      kind === "unsent"
        ? !copies?.has(record) && (leftFor ? leftFor === this.#link.name : isOwnRemote)
        : !!copies?.has(record) && !listed.has(record);
    const waiting = here.filter((one) => isDue(one) && hasRecord(one.record));
    const lacking = waiting.filter(({ record, commit }) => listed.get(record) !== commit);
    const endedIf = (going: LocalCode[]): { has(record: string): boolean } => {
      const among = (some: LocalCode[], id: string): boolean => some.some(({ record }) => record === id);
      const code = (id: string): boolean => among(lacking, id) ? among(going, id) : listed.has(id);
      return this.#policy.ended(local, { record: hasRecord, code });
    };
    const replaced = endedIf(lacking);
    const going: LocalCode[] = [];
    for (const one of sends ? lacking : []) {
      if (replaced.has(one.record) || await this.#mayGo(local, one)) going.push(one);
    }
    const ended = endedIf(going);
    const hasArrived = (one: LocalCode): boolean => going.includes(one) || !lacking.includes(one);
    const send: LocalCode[] = [];
    for (const one of going) {
      if (!ended.has(one.record)) send.push({ ...one, commit: await inUsersName(this.#repository, one.commit) });
    }
    const unwanted = [...listed.keys()].filter((record) => ended.has(record));
    // A withdrawal may be of a secret, so a person's sync asks even a host that has refused.
    const remove = unwanted.filter((record) =>
      !this.#link.keepsRefs || !this.#link.isUnattended && withdrawn.has(record)
    );
    const spent = copies ? [] : here.filter((one) => ended.has(one.record) || waiting.includes(one) && hasArrived(one));
    return {
      send,
      remove: remove.slice(0, MOST_REMOVED),
      keepsMore: remove.length < unwanted.length,
      spent: spent.map(({ ref }) => ref),
    };
  }

  /** The refspecs to push with other refs, all or none, and whose code the remote has after that. */
  async toShare(
    local: Contents,
    hasRecord: Delivered["record"],
  ): Promise<{ refspecs: string[]; code: Delivered["code"] }> {
    const due = this.#shared = await this.#due(local, hasRecord);
    const code = (id: string): boolean => this.#link.code.has(id) || due.send.some(({ record }) => record === id);
    return { refspecs: refspecsOf(due), code };
  }

  /** Call when that push has succeeded. */
  markPushed(): Promise<void> {
    this.#markSent(this.#shared!);
    if (this.#shared!.keepsMore) this.#nameKept();
    return this.#forget(this.#shared!);
  }

  #markSent({ send }: Due): void {
    for (const { record, commit } of send) this.#link.code.set(record, commit);
    if (send.length > 0) this.wasTaken = true;
  }

  #nameRefused({ send }: Due, { said, cause }: Failed): void {
    const { name } = this.#link;
    const message = lines(
      `${name} did not take the code of record ${send.map(({ record }) => short(record)).join(", ")}: ${said}`,
      cause && cause !== "refs" && `${describeCause(cause, name)}.`,
      remedyForCode(cause),
    );
    this.#found.push(diagnostic("error", "code_not_sent", message));
  }

  #nameKept(said?: string): void {
    const { name, keepsRefs } = this.#link;
    const message = keepsRefs
      ? lines(said, describeKeptRefs(name))
      : `${name} keeps code that is no longer needed: ${said}`;
    this.#found.push(diagnostic("warning", "code_not_removed", message));
  }

  #forget({ spent }: Due): Promise<void> {
    return dropRefs(this.#repository, spent);
  }

  /**
   * Sends and removes code in separate pushes, once the records are there. Nothing is removed for code that was
   * refused.
   */
  async pushAlone(local: Contents, hasRecord: Delivered["record"]): Promise<void> {
    const link = this.#link;
    let due = await this.#due(local, hasRecord);
    const sending = refspecsOf({ send: due.send, remove: [] });
    const refused = sending.length > 0 ? await link.pushBeside(WORK_REFS, sending) : undefined;
    if (!refused) this.#markSent(due);
    else {
      [this.wasTaken, this.refusal] = [false, refused];
      if (!this.#policy.copies) this.#nameRefused(due, refused);
      due = await this.#due(local, hasRecord, false);
    }
    const kept = due.remove.length > 0 ? await link.remove(WORK_REFS, due.remove.map(workRef)) : undefined;
    if (kept || due.keepsMore) this.#nameKept(kept?.said);
    await this.#forget(due);
  }
}

/** In base64 and with the records, this much still fits what an import reads. */
const MOST_EXPORTED_BYTES = 64 * 1024 * 1024;

/**
 * The waiting code of the `exported` records, the newest first, and any that has not been sent, unless its record is
 * `waiting` here. `leftOut` are the records whose code is only on a remote, or did not fit.
 */
export async function codeToExport(
  workspace: WithStore,
  local: Contents,
  { exported, waiting }: Record<"exported" | "waiting", ReadonlySet<string>>,
): Promise<{ code: ExportedCode[]; leftOut: string[] }> {
  const untaken = waitingCode(workspace.store.graphOf(local), workspace.trust);
  const here = untaken.length > 0 ? await localCode(workspace) : [];
  const code: ExportedCode[] = [];
  const leftOut: string[] = [];
  let room = MOST_EXPORTED_BYTES;
  for (const { id } of untaken) {
    const refs = here.filter(({ record }) => record === id);
    if (waiting.has(id) || !exported.has(id) && !refs.some(({ kind }) => kind === "unsent")) continue;
    const payload = refs[0] && await committedPayload(workspace.git, refs[0].commit);
    if (!payload || payload.length > room) leftOut.push(id);
    else {
      room -= payload.length;
      code.push({ record: id, payload });
    }
  }
  return { code, leftOut };
}

/** Keeps each payload that is the one its record was signed for. It is opened only by `arrive --take`. */
export async function importCode(workspace: WithStore, local: Contents, code: ExportedCode[]): Promise<Diagnostic[]> {
  const refusals: Diagnostic[] = [];
  for (const { record, payload } of code) {
    const signed = local.records.get(record)?.code?.digest;
    if (signed === digestOf(payload)) {
      await withCodeLock(workspace, () => keepPayload(workspace, payload, [workRef(record)]));
    } else if (local.records.has(record)) {
      refusals.push(
        diagnostic("error", "code_altered", "This is not the code that was signed. Export it again.", `work/${record}`),
      );
    }
  }
  return refusals;
}
