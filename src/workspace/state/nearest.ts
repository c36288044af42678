// Finds a checkout's state without starting git, for the banner that a shell prints on entering a folder.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifPresent } from "../../host/files.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { readContinuity, type SavedOffer } from "./continuity.ts";

function topOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : topOf(dirname(folder));
}

export function offersAt(directory: string): { offers: SavedOffer[]; total: number } {
  const folder = ifPresent(() => realpathSync(directory));
  const top = folder && topOf(folder);
  const { worktree, offers = [], more_offers = 0 } = top ? readContinuity(new StateDirectory(top, [])) : {};
  // Only git knows what is tracked. A file that came with the clone gives itself away by naming another checkout.
  return top && worktree === top ? { offers, total: offers.length + more_offers } : { offers: [], total: 0 };
}
