// Keeps automatic sync out of a checkout while a round of it, or a take, is at work there.
import { refreshConfig, refreshHead } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { AUTO_SYNC_LIMIT_MS } from "./background.ts";

export function withoutAutoSync<T>(workspace: Workspace, work: () => Promise<T>): Promise<T> {
  const waits = workspace.checkoutState.isLocked("auto-sync");
  return workspace.checkoutState.locked("auto-sync", async () => {
    if (waits) await Promise.all([refreshConfig(workspace), refreshHead(workspace)]);
    return work();
  }, AUTO_SYNC_LIMIT_MS);
}
