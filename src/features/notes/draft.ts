// A handover typed in the editor. It stays in a draft file until it is saved, whatever goes wrong in between.
import { Failure } from "../../core/failure.ts";
import { TEMPLATE } from "../../core/handover/typed-text.ts";
import { plainLines } from "../../core/text.ts";
import { statePath } from "../../host/state-directory.ts";
import { edit } from "../../host/user-programs.ts";
import { branchKey } from "../../workspace/state/notes.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const draftName = ({ stateKey: branch }: Workspace): string => `drafts/handover--${branchKey(branch)}.md`;

/** Removes the draft when `saved` is what it holds. */
export function dropDraft(workspace: Workspace, saved: string): void {
  const name = draftName(workspace);
  if (workspace.checkoutState.read(name) === saved) workspace.checkoutState.remove(name);
}

/** A sentence to end a refusal with, when `typed` is what the draft holds. */
export function draftIsKept(workspace: Workspace, typed: string): string {
  const name = draftName(workspace);
  if (workspace.checkoutState.read(name) !== typed) return "";
  return ` Your text is kept in ${statePath(name)}; run the command again to go on with it.`;
}

/** Opens the branch's draft, or the template. Empty when the person wrote nothing. */
export async function editDraft(workspace: Workspace): Promise<string> {
  const name = draftName(workspace);
  workspace.checkoutState.create(name, TEMPLATE);
  const endedWell = await edit(workspace.variables, workspace.config, workspace.top, statePath(name));
  const typed = workspace.checkoutState.read(name) ?? "";
  const isBlank = ["", TEMPLATE.trim()].includes(plainLines(typed).trim());
  if (isBlank) dropDraft(workspace, typed);
  if (endedWell) return isBlank ? "" : typed;
  const message = "The editor failed or was aborted, so no handover was written. EDITOR chooses another.";
  throw new Failure("declined", "editor_failed", message + draftIsKept(workspace, typed));
}
