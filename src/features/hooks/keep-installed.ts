// At a start, notes where the clone and this program are now. A clone may be moved, and an upgrade moves Node.
import { lostNotices } from "../../agents/hook-command.ts";
import { PROVIDERS } from "../../agents/index.ts";
import { launcherUpdate } from "../../host/launcher-script.ts";
import { markSetUp } from "../../host/set-up-clones.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import type { Call } from "./call.ts";

/** Both work unchanged too, so a home that cannot be written stops nothing. */
export const keepInstalled = ({ workspace }: Call): Promise<void> =>
  new LenientReader().attempt(() => {
    markSetUp(workspace, workspace.variables);
    launcherUpdate(workspace.variables, lostNotices(PROVIDERS), true)?.();
  });
