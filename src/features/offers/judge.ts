// Gathers the facts about pieces of work in one checkout, and asks `decideStanding`. It looks at each only once.
import type { Seen } from "../../core/standing/checkout.ts";
import { decideStanding, type Reader } from "../../core/standing/decide.ts";
import type { Standing } from "../../core/standing/standing.ts";
import type { Work } from "../../core/standing/work.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import type { ContinuityState } from "../../workspace/state/continuity.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { checkoutFor } from "./checkout.ts";

export class Judge {
  readonly #workspace: Workspace;
  readonly #state: ContinuityState;
  readonly #find: (record: string) => Work | undefined;
  readonly #reader: Reader;
  readonly #seen = new Map<string, Promise<Seen>>();

  /** `find` gives the other sides of work that was continued twice. */
  constructor(
    workspace: Workspace,
    state: ContinuityState,
    find: (record: string) => Work | undefined,
    program?: string,
  ) {
    this.#workspace = workspace;
    this.#state = state;
    this.#find = find;
    this.#reader = { now: workspace.now(), program, remote: ownIfKnown(workspace) };
  }

  async #look(work: Work): Promise<Seen> {
    const workspace = this.#workspace;
    const here = await checkoutFor(workspace, work, this.#state);
    if (!work.has_unlisted) return { work, here };
    const { remoteWithNewerList } = await import("../../workspace/trust/current.ts");
    const newerListOn = await remoteWithNewerList(workspace, (await readDeclarations(workspace)).authority);
    return { work, here: { ...here, newerListOn } };
  }

  see(work: Work): Promise<Seen> {
    if (!this.#seen.has(work.record)) this.#seen.set(work.record, this.#look(work));
    return this.#seen.get(work.record)!;
  }

  async standingOf(work: Work): Promise<Standing> {
    const rivals = (work.rivals ?? []).flatMap((record) => this.#find(record) ?? []);
    const [seen, ...sides] = await Promise.all([work, ...rivals].map((one) => this.see(one)));
    return decideStanding(seen, sides, this.#reader);
  }
}
