// Takes our entries out of the agents' settings in a clone's checkouts.
import { join } from "node:path";
import type { Provider } from "../../agents/provider.ts";
import { withoutHooks } from "../../agents/settings/hooks.ts";
import { withoutServer } from "../../agents/settings/server.ts";
import { otherCheckouts } from "../../host/git/worktrees.ts";
import { Changes } from "../../host/settings/planned-changes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hookFiles, textNamingUs } from "./agent-status.ts";
import { exclude, isExcluded } from "./switches.ts";

export interface Clearing {
  /** The changes to each checkout, this one's first. */
  changes: Changes[];
  /** The agents that lose an entry. */
  cleared: Provider[];
}

/** Which files of this checkout are meant. In the others it is only the personal ones, which git does not see. */
type Reach = "personal" | "all";

export async function planClearing(workspace: Workspace, providers: Provider[], reach: Reach): Promise<Clearing> {
  const tops = [...workspace.isBare ? [] : [workspace.top], ...await otherCheckouts(workspace)];
  const changes = await Promise.all(tops.map((top) => Changes.in(workspace, top)));
  const cleared = new Set<Provider>();
  for (const provider of providers) {
    const { title, wiring } = provider;
    // In a repository of dotfiles, the checkout's file is the user's own.
    const { hooks, server } = provider.user.files(workspace.variables);
    for (const [at, top] of tops.entries()) {
      const clear = (file: string, what: string, without: (text: string) => string | undefined): void => {
        const isPersonal = !changes[at].isTracked(file) && (file === wiring.localFile || isExcluded(workspace, file));
        const isMeant = isPersonal || reach === "all" && top === workspace.top;
        if (!isMeant || [hooks, server].includes(join(top, file)) || !textNamingUs(join(top, file))) return;
        if (changes[at].edit(file, what, (text) => text && without(text))) cleared.add(provider);
      };
      for (const file of hookFiles(provider)) {
        clear(file, `${title} hooks`, (text) => withoutHooks(provider, file, text));
      }
      clear(wiring.serverFile, `${title} MCP server`, (text) => withoutServer(wiring, text));
    }
  }
  // An agent's file of personal settings is never meant for git, so it stays hidden while it holds any.
  const files = providers.flatMap(({ wiring: { file, serverFile, localFile } }) =>
    localFile && changes.every((each) => !each.willExist(localFile))
      ? [localFile, file, serverFile]
      : [file, serverFile]
  );
  if (changes[0]) exclude(workspace, changes[0], files, false);
  return { changes, cleared: [...cleared] };
}
