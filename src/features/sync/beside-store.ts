// Pushes what a remote holds beside its store: autosaves and carried code. A new save and its code take the place of
// the old in one push, all or none. Where the remote will not have that, each part goes alone.
import type { Delivered } from "../../core/carry/lifetime.ts";
import { type Failed, isDeclined } from "../../core/hosts/cause.ts";
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import { recordPath } from "../../core/record/format.ts";
import type { StoreEdit } from "../../host/store/commits.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { SAVE_REFS, saveRef } from "../../host/store/saves.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { CodeExchange, type CodePolicy } from "../carry/exchange.ts";
import { savesToRemove, unsentSaves } from "./saves.ts";

/** What a push is about. `local` has this clone's saves, and `edit` is that of the remote's store. */
export interface Sending {
  local: Contents;
  remote: Contents;
  edit: StoreEdit;
  keptBack: ReadonlySet<string>;
}

const sending = (saves: Map<string, string>): string[] => [...saves].map(([id, commit]) => `+${commit}:${saveRef(id)}`);
const removing = (saves: string[]): string[] => saves.map((id) => `:${saveRef(id)}`);

function inStoreAfter({ remote, edit }: Sending): (id: string) => boolean {
  const added = new Set(edit.put.map(({ path }) => path));
  return (id) => remote.records.has(id) || added.has(recordPath(id));
}

export class BesideStore {
  readonly code: CodeExchange;
  readonly #workspace: WithStore;
  readonly #link: RemoteLink;
  readonly #takesCode: boolean;
  #shared?: { send: Map<string, string>; remove: string[] };

  /** How many saves the remote has taken. */
  sentSaves = 0;
  /** The saves that it has declined. */
  refused?: Failed & { saves: string[] };

  /** What goes wrong with code is added to `found`. */
  constructor(workspace: WithStore, link: RemoteLink, policy: CodePolicy, found: Diagnostic[]) {
    this.#workspace = workspace;
    this.#link = link;
    this.#takesCode = !policy.sendsNone;
    this.code = new CodeExchange(workspace, link, policy, found);
  }

  #holding(push: Sending, going?: Map<string, string>): Delivered["record"] {
    const isInStore = inStoreAfter(push);
    return (id) => isInStore(id) || this.#link.saves.has(id) || !!going?.has(id);
  }

  #toRemove(push: Sending, delivered: Delivered): string[] {
    return savesToRemove(this.#workspace, this.#link, push.local, delivered, inStoreAfter(push));
  }

  #markSaves(sent: Map<string, string>, removed: string[]): void {
    for (const [id, commit] of sent) this.#link.saves.set(id, commit);
    for (const id of removed) this.#link.saves.delete(id);
    this.sentSaves += sent.size;
  }

  /** The refspecs to push, all or none, with the commit that makes the edit. */
  async toShare(push: Sending): Promise<string[]> {
    const send = await unsentSaves(this.#workspace, this.#link, push.local, push.keptBack, this.#takesCode);
    const record = this.#holding(push, send);
    const { refspecs, code } = await this.code.toShare(push.local, record);
    const remove = this.#toRemove(push, { record, code });
    this.#shared = { send, remove };
    return [...sending(send), ...removing(remove), ...refspecs];
  }

  /** Call when that push has succeeded. */
  markPushed(): Promise<void> {
    this.#markSaves(this.#shared!.send, this.#shared!.remove);
    return this.code.markPushed();
  }

  /** For when the remote's store needs no commit. Gives the failure if a save did not go, for no fault of its ref. */
  async pushAlone(push: Sending, { isAtomic = true } = {}): Promise<Failed | undefined> {
    const link = this.#link;
    const all = isAtomic && push.local.saves.size + link.saves.size > 0 ? await this.toShare(push) : [];
    if (
      all.some((refspec) => refspec.includes(SAVE_REFS)) && await link.pushBeside(SAVE_REFS, all, true) === undefined
    ) {
      await this.markPushed();
      return undefined;
    }
    const send = await unsentSaves(this.#workspace, link, push.local, push.keptBack, this.#takesCode);
    const failed = send.size > 0 ? await link.pushBeside(SAVE_REFS, sending(send)) : undefined;
    if (failed && !isDeclined(failed)) return failed;
    if (failed) this.refused = { ...failed, saves: [...send.keys()] };
    else this.#markSaves(send, []);

    const record = this.#holding(push);
    await this.code.pushAlone(push.local, record);
    const remove = this.#toRemove(push, { record, code: (id) => link.code.has(id) });
    if (remove.length > 0 && !await link.remove(SAVE_REFS, remove.map(saveRef))) {
      this.#markSaves(new Map(), remove);
    }
    return undefined;
  }
}
