// What `verify` does about autosaves: it admits each from its bytes, and learns which of them the store has replaced.
import type { BatchOptions } from "../../core/record/batch.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { recordPath } from "../../core/record/format.ts";
import type { RecordLinks } from "../../core/record/summary.ts";
import type { TreeFile } from "../../host/admission/blobs.ts";
import { admitFiles } from "../../host/admission/bulk.ts";
import type { Repository } from "../../host/git/repository.ts";
import { saveFiles, saveRef } from "../../host/store/saves.ts";
import { judgeFiles } from "../../host/store/trees.ts";

/** `commits` are the saves by record. One that has joined the store is not counted again. */
export async function admitSaves(
  repository: Repository,
  commits: Map<string, string>,
  stored: ReadonlyMap<string, RecordLinks>,
  options: Omit<BatchOptions, "detail">,
): Promise<{ saves: RecordLinks[]; refusals: Diagnostic[] }> {
  if (commits.size === 0) return { saves: [], refusals: [] };
  const files = await saveFiles(repository, commits);
  const { verdicts } = await admitFiles(repository.git, files, { ...options, detail: "links" });
  const empty = [...commits.keys()].filter((id) => !files.some(({ path }) => path === recordPath(id)));
  return {
    saves: verdicts.flatMap((verdict) =>
      "admitted" in verdict && !stored.has(verdict.admitted.id) ? [verdict.admitted] : []
    ),
    refusals: [
      ...verdicts.flatMap((verdict, at) =>
        "refusal" in verdict ? [{ ...verdict.refusal, path: saveRef(files[at].path.slice(-37, -5)) }] : []
      ),
      ...empty.map((id) => diagnostic("warning", "stray_file", "It holds no record of that id.", saveRef(id))),
    ],
  };
}

/**
 * A save in the store and the handover that replaced it name the same parent, which looks like a fork. Their serials
 * tell otherwise, and are read only for such heads, since that takes the whole record.
 */
export async function addSerials(
  { git }: Repository,
  files: TreeFile[],
  records: Map<string, RecordLinks>,
  identity: string,
  forked: RecordLinks[],
): Promise<void> {
  const paths = new Set(forked.map(({ id }) => recordPath(id)));
  for (const verdict of await judgeFiles(git, files.filter(({ path }) => paths.has(path)), identity, () => {})) {
    if ("admitted" in verdict) records.set(verdict.admitted.id, verdict.admitted);
  }
}
