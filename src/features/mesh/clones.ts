// The clones that are set up on this machine, as the mesh knows them. It notices a change by the stamps of a few files,
// which costs no process.
import { join } from "node:path";
import { asFailure } from "../../core/failure.ts";
import { type CloneNews, LIMITS } from "../../core/mesh/protocol.ts";
import { ACTIVE_MINUTES } from "../../core/plan/record-checks.ts";
import { oneLine } from "../../core/text.ts";
import { isWithinMinutes } from "../../core/time.ts";
import { shortDigest } from "../../host/digest.ts";
import { stampOf } from "../../host/files.ts";
import { allCheckouts, gitDirectoryOf } from "../../host/git/worktrees.ts";
import type { Invocation } from "../../host/invocation.ts";
import { folderOfLocks } from "../../host/lock.ts";
import { setUpClones } from "../../host/set-up-clones.ts";
import { STATE, StateDirectory } from "../../host/state-directory.ts";
import { withWorkspace } from "../../workspace/open.ts";
import { AT_WORK, isAnyoneAtWork } from "../../workspace/state/activity.ts";
import { entriesOf, OPEN_EPISODES, openEpisodes } from "../../workspace/state/episodes.ts";
import { WatcherFiles } from "../../workspace/state/watcher.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { peoplePath } from "../../workspace/trust/people.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { exchangeHere } from "../letters/exchange.ts";
import { onSoundStore } from "../sync/rebuild.ts";

/** In git's common directory. A ref is replaced by a rename, which its folder's stamp shows. */
const IN_CLONE = [
  ...["continuity", "saves", "work", "letters"].map((name) => `refs/majordomus/${name}`),
  "refs/heads",
  "reftable/tables.list",
  "worktrees",
  "config",
];

/** A session counts as at work for a time, and a clone that could not be read may have been mended. */
const LOOK_AGAIN_MS = 60_000;
const ALL_STAMPS_EVERY_MS = 3_000;
const LIST_EVERY_MS = 3_000;

/** A session that was killed stays open for hours, so one counts only while it shows signs of life. */
function isAgentAtWork(workspace: Workspace, folder: string): boolean {
  const there = { ...workspace, checkoutState: new StateDirectory(folder) };
  return openEpisodes(there).some(({ id }) => {
    const [last] = entriesOf(workspace.state, id);
    return isAnyoneAtWork(there) || isWithinMinutes(last?.ts, workspace.now(), ACTIVE_MINUTES);
  });
}

export class Clone {
  readonly folder: string;
  /** Absent while it cannot be opened. */
  news?: CloneNews;
  commonDirectory = "";
  readonly #invocation: Invocation;
  #watched: string[] = [];
  #stamp?: string;
  #locks?: string;
  #glance = { stamp: "", at: -Infinity };
  #lookAgainAt = 0;
  #problem?: string;
  #isBusy = false;

  constructor(invocation: Invocation, folder: string) {
    this.#invocation = { ...invocation, directory: folder };
    this.folder = folder;
  }

  open<T>(work: (workspace: WithStore) => Promise<T>): Promise<T> {
    return withWorkspace(this.#invocation, async (workspace) => {
      workspace.git.stopRunningHooks();
      return work(await openStore(workspace));
    });
  }

  #stampNow(): string {
    return this.#watched.map(stampOf).join();
  }

  /** Every record is written under a lock, so most of the time one stamp stands for all. */
  #mayHaveChanged(): boolean {
    const now = { stamp: this.#locks ? stampOf(this.#locks) : "", at: performance.now() };
    if (now.stamp === this.#glance.stamp && now.at - this.#glance.at < ALL_STAMPS_EVERY_MS) return false;
    this.#glance = now;
    return true;
  }

  async #read(workspace: WithStore): Promise<CloneNews> {
    const { commonDirectory, variables } = workspace;
    const checkouts = (await allCheckouts(workspace)).filter(({ isGone }) => !isGone);
    [this.commonDirectory, this.#locks] = [commonDirectory, folderOfLocks(workspace)];
    this.#watched = [
      peoplePath(variables),
      ...IN_CLONE.map((name) => join(commonDirectory, name)),
      ...checkouts.flatMap(({ folder }) => [
        ...["HEAD", "logs/HEAD"].map((name) => join(gitDirectoryOf(folder), name)),
        ...[OPEN_EPISODES, AT_WORK].map((name) => join(folder, STATE, name)),
      ]),
    ];
    const atWork = new WatcherFiles(workspace).wasKilled()
      ? []
      : checkouts.filter(({ folder }) => isAgentAtWork(workspace, folder));
    return {
      repository: workspace.identity,
      clone: shortDigest(commonDirectory),
      mark: shortDigest(this.#stamp!),
      at_work: atWork.slice(0, 100).map(({ branch }) => branch ?? null),
    };
  }

  isDue(): boolean {
    if (this.#isBusy || !this.#mayHaveChanged()) return false;
    return this.#stampNow() !== this.#stamp || performance.now() >= this.#lookAgainAt;
  }

  /** `tell` is called as soon as `news` is up to date. */
  async look(tell: () => void): Promise<void> {
    [this.#isBusy, this.#stamp] = [true, this.#stampNow()];
    try {
      await this.open(async (workspace) => {
        this.news = await this.#read(workspace);
        tell();
        await onSoundStore(workspace, () => exchangeHere(workspace, { isAsked: true }));
      });
      this.#problem = undefined;
    } catch (error) {
      const problem = asFailure(error).message;
      if (problem !== this.#problem) {
        this.#invocation.terminal.notice(`${oneLine(this.folder)} is left out: ${problem}`);
      }
      [this.#problem, this.news] = [problem, undefined];
      tell();
    }
    this.#lookAgainAt = this.news?.at_work.length === 0 ? Infinity : performance.now() + LOOK_AGAIN_MS;
    this.#isBusy = false;
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }
}

/** A pair changes every clone at once, and each look starts several processes. */
const MOST_AT_ONCE = 4;

export class Clones {
  all: Clone[] = [];
  readonly #invocation: Invocation;
  readonly #tell: () => void;
  #listedAt = -Infinity;

  /** `tell` is called whenever the news may have changed. */
  constructor(invocation: Invocation, tell: () => void) {
    this.#invocation = invocation;
    this.#tell = tell;
  }

  get news(): CloneNews[] {
    return this.all.flatMap(({ news }) => news ?? []);
  }

  #list(): void {
    const before = this.all;
    this.all = setUpClones(this.#invocation.variables).filter(({ isThere }) => isThere).slice(0, LIMITS.clones)
      .map(({ folder }) => before.find((one) => one.folder === folder) ?? new Clone(this.#invocation, folder));
    this.#listedAt = performance.now();
    if (before.some((one) => !this.all.includes(one))) this.#tell();
  }

  /** Call it often. */
  keepUp(): void {
    if (performance.now() - this.#listedAt > LIST_EVERY_MS) this.#list();
    let room = MOST_AT_ONCE - this.all.filter(({ isBusy }) => isBusy).length;
    for (const clone of this.all) {
      if (room <= 0 || !clone.isDue()) continue;
      room--;
      void clone.look(this.#tell);
    }
  }
}
