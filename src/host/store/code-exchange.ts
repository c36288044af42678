// The part of a sync that sends carried code and removes what has ended. Where it can, it shares the records' push.
import type { Delivered } from "../../core/code/lifetime.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { recordPath } from "../../core/record/format.ts";
import { short } from "../../core/text.ts";
import type { Repository } from "../git/repository.ts";
import { type LocalCode, localCode, setRefs, WORK_REFS, workRef } from "./code-refs.ts";
import type { RemoteLink } from "./link.ts";
import type { Contents } from "./store.ts";
import type { StoreEdit } from "./tree.ts";

export interface CodePolicy {
  /** The remote is this clone's own, so it gets the code that was left for none in particular. */
  isOwnRemote: boolean;
  /** The records whose code may go, given what the remote holds. */
  ended(local: Contents, delivered?: Delivered): { has(record: string): boolean };
}

interface Due {
  send: LocalCode[];
  /** Records whose code is to be removed there. */
  remove: string[];
  /** Local refs that are of no more use once both are done. */
  spent: string[];
}

const refspecsOf = ({ send, remove }: Pick<Due, "send" | "remove">): string[] => [
  // Only this clone can have the bytes that were signed, so anything else under that name gives way.
  ...send.map(({ commit, record }) => `+${commit}:${workRef(record)}`),
  ...remove.map((record) => `:${workRef(record)}`),
];

/** A command line has a limit. The next sync goes on. */
const MOST_REMOVED = 200;

export class CodeExchange {
  readonly #repository: Repository;
  readonly #link: RemoteLink;
  readonly #policy: CodePolicy;
  #shared?: Due;

  constructor(repository: Repository, link: RemoteLink, policy: CodePolicy) {
    this.#repository = repository;
    this.#link = link;
    this.#policy = policy;
  }

  async #due(local: Contents, hasRecord: Delivered["record"], sends = true): Promise<Due> {
    const listed = this.#link.code;
    const mayHaveCode = listed.size > 0 || local.withdrawn.length > 0
      || [...local.records.values()].some(({ code }) => code);
    const here = mayHaveCode ? await localCode(this.#repository) : [];
    const waiting = here.filter(({ isUnsent, leftFor, record }) =>
      isUnsent && (leftFor ? leftFor === this.#link.name : this.#policy.isOwnRemote) && hasRecord(record)
    );
    const lacking = waiting.filter(({ record, commit }) => listed.get(record) !== commit);
    const isLacking = (id: string): boolean => lacking.some(({ record }) => record === id);
    const ended = this.#policy.ended(local, {
      record: hasRecord,
      code: (id) => isLacking(id) ? sends : listed.has(id),
    });
    return {
      send: sends ? lacking.filter(({ record }) => !ended.has(record)) : [],
      remove: [...listed.keys()].filter((record) => ended.has(record)).slice(0, MOST_REMOVED),
      spent: here.filter((one) => ended.has(one.record) || waiting.includes(one) && (sends || !lacking.includes(one)))
        .map(({ ref }) => ref),
    };
  }

  /** The refspecs to push, all or none, with the commit that makes `edit` on the remote. */
  async toShare(local: Contents, remote: Contents, edit: StoreEdit): Promise<string[]> {
    this.#shared = await this.#due(local, holding(remote, edit));
    return refspecsOf(this.#shared);
  }

  /** Call when that push has landed. */
  landed(): Promise<void> {
    return this.#forget(this.#shared!);
  }

  #forget({ spent }: Due): Promise<void> {
    return setRefs(this.#repository, spent.map((ref) => [ref]));
  }

  /** Does the same in pushes of its own, when the records are there. Nothing is removed for code that was refused. */
  async pushAlone(local: Contents, remote: Contents, edit: StoreEdit): Promise<Diagnostic[]> {
    const found: Diagnostic[] = [];
    const push = (refspecs: string[]): Promise<string | undefined> | undefined =>
      refspecs.length > 0 ? this.#link.pushCode(refspecs) : undefined;
    let due = await this.#due(local, holding(remote, edit));
    const refused = await push(refspecsOf({ send: due.send, remove: [] }));
    if (refused !== undefined) {
      const cause = `${this.#link.name} did not take the code of record ${
        due.send.map(({ record }) => short(record)).join(", ")
      }`;
      const remedy = `Code travels only under ${WORK_REFS}, never on a carrier branch. Each sync tries again. `
        + "Where the remote takes only branches, commit and push the work, or move it with majordomus continuity export.";
      found.push(diagnostic("error", "code_not_sent", `${cause}: ${refused} ${remedy}`));
      due = await this.#due(local, holding(remote, edit), false);
    }
    const kept = await push(refspecsOf({ send: [], remove: due.remove }));
    if (kept !== undefined) {
      found.push(
        diagnostic("warning", "code_not_removed", `${this.#link.name} keeps code that is no longer needed: ${kept}`),
      );
    }
    await this.#forget(due);
    return found;
  }
}

function holding(remote: Contents, { put }: StoreEdit): Delivered["record"] {
  const added = new Set(put.map(({ path }) => path));
  return (id) => remote.records.has(id) || added.has(recordPath(id));
}
