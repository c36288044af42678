// Changes a tracked settings file in the working tree, for the user to commit.
import { dirname, join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import type { SettingsFile } from "../../core/settings/document.ts";
import { SettingsEdit } from "../../core/settings/edit.ts";
import { ifPresent, realPath, replaceFile } from "../../host/files.ts";
import { withCloneLock } from "../../host/lock.ts";
import { defaultBranchFile, workingFile } from "../../host/settings/files.ts";
import type { Workspace } from "../workspace.ts";

const TEMPLATES = {
  [MESH_FILE]: `# The devices whose handovers may be resumed. Edit it with majordomus continuity trust.
schema: mesh/v1
kind: mesh-declaration
id: majordomus
enabled: false
trust:
  policy: deny_unknown
`,
  [SHARED_FILE]: `# Settings of majordomus that everyone shares. They are read from the default branch.
#   repository      the pinned identity, which lets shallow clones verify records
#   ref             a branch to hold records, such as refs/heads/continuity, where a host refuses other refs
#   track_sessions  true keeps the envelopes of closed episodes in .ai/repo/sessions

track_sessions: false
`,
};

/** A cloned repository may hold a link that leads anywhere. */
function refuseLinks(top: string, path: string): void {
  for (let part = path; part !== "."; part = dirname(part)) {
    const place = join(top, part);
    if ((ifPresent(() => realPath(place)) ?? place) === place) continue;
    throw new Failure(
      "declined",
      "settings_linked",
      `${part} is a link, so ${path} was not written. Make it a real one.`,
    );
  }
}

/** Starts from the working tree's file, else the default branch's, else a new one. False when nothing changed. */
export function editSettings(
  workspace: Workspace,
  path: keyof typeof TEMPLATES,
  change: (edit: SettingsEdit) => void | Promise<void>,
): Promise<boolean> {
  refuseLinks(workspace.top, path);
  return withCloneLock(workspace, "write", async () => {
    // An emptied file is no list to add to: committing the result would drop every key that the default branch has.
    const ifWritten = (file?: SettingsFile): SettingsFile | undefined => file?.text.trim() ? file : undefined;
    const working = workingFile(workspace, path);
    const present = ifWritten(working) ?? ifWritten(await defaultBranchFile(workspace, path));
    const edit = new SettingsEdit(present ?? { name: path, text: TEMPLATES[path] });
    const before = edit.toString();
    await change(edit);
    if (present && working?.text.trim() !== "" && edit.toString() === before) return false;
    replaceFile(join(workspace.top, path), edit.toString(), 0o644);
    return true;
  });
}
