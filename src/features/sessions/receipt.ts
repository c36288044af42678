// Writes each event of a coding agent to the ledger, so that `doctor` can tell what came of it.
import type { Orderly, ProviderOutcome } from "../../core/state/ledger.ts";
import { clip } from "../../core/text.ts";
import type { Caller } from "../../workspace/state/episodes.ts";
import { appendEntry } from "../../workspace/state/ledger.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The ledger's account of one event: that it came, and why it left no episode or note when it did not. */
export class Receipt {
  /** The episode that the event belongs to. */
  session?: string;
  readonly #workspace: Workspace;
  readonly #about: { provider?: string; provider_event: string; provider_session?: string };

  constructor(workspace: Workspace, event: string, caller: Caller, session?: string) {
    this.session = session;
    this.#workspace = workspace;
    this.#about = { provider: caller.provider, provider_event: event, provider_session: caller.providerSession };
  }

  #append(outcome: ProviderOutcome): void {
    appendEntry(this.#workspace, { session: this.session, ...this.#about, ...outcome });
  }

  received(members: { reason?: string; orderly?: Orderly }): void {
    this.#append({ event: "provider.event.received", ...members });
  }

  skipped(reason: string): void {
    this.#append({ event: "provider.event.skipped", reason });
  }

  /** Also said on standard error, since the ledger may be the thing that failed. */
  failed(reason: string): void {
    this.#workspace.terminal.notice(`majordomus: ${reason}`);
    try {
      this.#append({ event: "provider.event.failed", reason: clip(reason, 1000) });
    } catch {
      // `doctor` reports a ledger that cannot be written.
    }
  }
}
