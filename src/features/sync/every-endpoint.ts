// One sync with all the repositories behind a remote's name. Each is read, and each that git pushes to gets what it
// lacks and may have, on top of its own store. Nothing goes to one merely because another has it.
import { describeCause } from "../../core/hosts/wording.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { withoutCredentials } from "../../host/git/error-output.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { saveAnswer } from "../../host/store/refusals.ts";
import type { Remote } from "../../host/store/remote.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { LetterExchange } from "../letters/exchange.ts";
import { markSeen } from "../privacy/clearances.ts";
import { Exchange, type SendingRules } from "./exchange.ts";
import { type Stop, stopOf } from "./stop.ts";

interface Part {
  link: RemoteLink;
  records: Exchange;
  letters: LetterExchange;
}

export class RemoteExchange {
  readonly #workspace: WithStore;
  readonly #remote: Remote;
  readonly #all: Part[];
  /** Those that have not been given up, in the order to read them. */
  #parts: Part[];
  /** The exchange with the main endpoint, which is the one that a sync reports on. */
  readonly main: Exchange;

  /** `onAnswer` is told when the remote has answered, and only autosaves are left to fetch. */
  constructor(workspace: WithStore, local: Contents, remote: Remote, storeRefs: string[], onAnswer?: () => void) {
    this.#workspace = workspace;
    this.#remote = remote;
    this.#parts = this.#all = remote.inUse.map((link) => {
      const records = new Exchange(workspace, local, link, storeRefs, (seen) => {
        if (link === remote.main) onAnswer?.();
        return markSeen(workspace, link.endpoint, seen);
      });
      return { link, records, letters: new LetterExchange(workspace, link, records.diagnostics) };
    });
    this.main = this.#all.find(({ link }) => link === remote.main)!.records;
  }

  /** The ids of the records that it brought. */
  get fetched(): Set<string> {
    return new Set(this.#all.flatMap(({ records }) => [...records.fetched]));
  }

  get diagnostics(): Diagnostic[] {
    return this.#all.flatMap(({ records }) => records.diagnostics);
  }

  #giveUp(part: Part, { cause, detail }: Stop): void {
    const { name, endpoint } = part.link;
    const which = `${withoutCredentials(endpoint.pushUrl!)}, to which ${name} pushes,`;
    const message = `${cause ? describeCause(cause, which) : `${which} was not synced`}: ${detail.split("\n")[0]}`;
    const remedy = "Mend that and sync, or remove the address with git remote set-url --delete.";
    part.records.diagnostics.push(diagnostic("warning", "address_not_synced", `${message}\n${remedy}`));
    if (cause) saveAnswer(this.#workspace, endpoint, "sync", true);
    this.#parts = this.#parts.filter((other) => other !== part);
  }

  /** One of `optional` that fails is named and left out, and holds no other back. */
  async #each(
    step: (part: Part) => Promise<Stop | undefined>,
    optional = this.#remote.copies,
  ): Promise<Stop | undefined> {
    for (const part of this.#parts) {
      const stop = await step(part);
      if (!stop) continue;
      const { name, endpoint } = part.link;
      if (optional.includes(part.link)) this.#giveUp(part, stop);
      else if (part.link === this.#remote.source) return stop;
      else return { ...stop, detail: `${name} pushes to ${withoutCredentials(endpoint.pushUrl!)}\n${stop.detail}` };
    }
    return undefined;
  }

  /** Without `needsMain`, the one that git fetches from is enough. People bar pushes with a URL that leads nowhere. */
  async receive({ needsMain = true }): Promise<Stop | undefined> {
    const { name, links, source } = this.#remote;
    const optional = needsMain ? undefined : links.filter((link) => link !== source);
    const stop = await this.#each(({ records }) => stopOf(name, records.receive()), optional);
    await this.#remote.saveBranches();
    return stop;
  }

  receiveLetters(): Promise<Stop | undefined> {
    const { name, main } = this.#remote;
    return this.#each(({ link, letters }) => stopOf(name, link === main ? letters.receive() : letters.read()));
  }

  send(rulesFor: (link: RemoteLink) => SendingRules, options: { isVisit?: boolean }): Promise<Stop | undefined> {
    return this.#each(async ({ link, records, letters }) => {
      const { name, endpoint, isUnattended } = link;
      if (endpoint.pushUrl === undefined) return undefined;
      const send = async (): ReturnType<Exchange["send"]> => {
        await letters.send(options);
        // Letters and code that did not go are only named. The background would offer them again at every round.
        return await records.send(rulesFor(link)) ?? (isUnattended ? link.barred : undefined);
      };
      const stop = await stopOf(name, send());
      if (records.published > 0) {
        await markSeen(this.#workspace, endpoint, await this.#workspace.store.at(trackingRef(endpoint.key)));
      }
      if (!stop) saveAnswer(this.#workspace, endpoint, "sync", false);
      return stop;
    });
  }
}
