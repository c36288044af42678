// Most rounds of an idle checkout only ask the remote for news. A round reads the whole store, so while nothing changes
// here, a listing of the remote's refs stands in for it.
import { MESH } from "../../core/lineage/exchange.ts";
import { shortDigest } from "../../host/digest.ts";
import { Unreachable } from "../../host/git/network.ts";
import { Remote } from "../../host/store/remote.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import { pausedNow } from "../../workspace/store/failed-sync.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Some of what a round does falls due with time alone, such as the end of a backup. */
const LONGEST_SKIP_MS = 10 * 60_000;

async function markOfRefs(workspace: Workspace): Promise<string | undefined> {
  const remote = ownRemote(workspace);
  // The mesh brings its news by itself.
  if (remote === MESH) return MESH;
  if (remote === undefined || pausedNow(workspace)) return undefined;
  try {
    let listed = "";
    for (const link of (await Remote.open(workspace, remote, { isUnattended: true })).inUse) {
      listed += await link.run(["ls-remote", "--", link.from]);
    }
    return shortDigest(listed);
  } catch (error) {
    if (error instanceof Unreachable) return undefined;
    throw error;
  }
}

export class RemoteNews {
  #last?: { mark?: string; at: number };

  /** False only when the remote's refs are as they were the last time that this gave true, and a round followed. */
  async isThereAny(workspace: Workspace, now: number): Promise<boolean> {
    const [last, mark] = [this.#last, await markOfRefs(workspace)];
    if (mark !== undefined && mark === last?.mark && now - last.at < LONGEST_SKIP_MS) return false;
    this.#last = { mark, at: now };
    return true;
  }
}
