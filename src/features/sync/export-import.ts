// Moves records through a file, for where no push is possible.
import { resolve } from "node:path";
import { Failure } from "../../core/failure.ts";
import { beyond } from "../../core/lineage/exchange.ts";
import { admit, type StoredFile } from "../../core/record/admission.ts";
import {
  countRefused,
  type Diagnostic,
  diagnostic,
  isTooNew,
  withUpgradeAdvice,
} from "../../core/record/diagnostic.ts";
import { formatExport, parseExport } from "../../core/record/export-file.ts";
import { recordPath } from "../../core/record/format.ts";
import { count, short } from "../../core/text.ts";
import { readBlobs } from "../../host/admission/blobs.ts";
import { createFile } from "../../host/files.ts";
import { readGiven } from "../../host/invocation.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { hasRemote, ownRemote } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readLocal, readSeen } from "../../workspace/store/with-saves.ts";
import { codeToExport, importCode } from "../carry/exchange.ts";
import { refreshSnapshot, resumable } from "../offers/offers.ts";
import { beginClearances, readClearances } from "../privacy/clearances.ts";
import { privacyOfClone } from "../privacy/clone.ts";
import { MOST_TOO_NEW, tooNewIn } from "./merge.ts";
import type { Imported } from "./results.ts";

/** What waits because the clone is private does not leave in a file either. */
async function unsentInClear(workspace: WithStore, local: Contents): Promise<Set<string>> {
  const clearances = [...await readClearances(workspace)];
  const unsent = clearances.filter(([id, own]) =>
    local.records.has(id) && own.every(({ kind }) => /left|dropped/.test(kind))
  );
  const isPrivate = unsent.length > 0 && hasRemote(workspace) && await privacyOfClone(workspace, local) !== undefined;
  return new Set(isPrivate ? unsent.map(([id]) => id) : []);
}

export async function exportRecords(
  workspace: WithStore,
  { file, pending }: { file?: string; pending?: boolean },
): Promise<{ records: number; code?: number; file?: string; content?: string }> {
  const local = await readLocal(workspace);
  const remote = pending ? ownRemote(workspace) : undefined;
  const there = remote === undefined ? new Map() : (await readSeen(workspace, remote)).records;
  const waiting = await unsentInClear(workspace, local);
  if (waiting.size > 0) {
    const cause = `The export lacks ${count(waiting.size, "record")} in clear that this private clone never sent.`;
    workspace.terminal.notice(`note: ${cause} majordomus leave publishes the work encrypted.`);
  }
  const ids = beyond(local.records, there).map(({ id }) => id).filter((id) => !waiting.has(id));
  const wanted = ids.map((id) => local.files.get(recordPath(id))!);
  const files: StoredFile[] = [];
  for await (const { file, bytes } of readBlobs(workspace.git, wanted)) {
    files.push({ path: file.path, bytes: bytes!.slice() });
  }
  const { code, leftOut } = await codeToExport(workspace, local, { exported: new Set(ids), waiting });
  if (leftOut.length > 0) {
    const cause = "It is only on the remote, or did not fit";
    workspace.terminal.notice(`note: The export lacks the code of record ${leftOut.map(short).join(", ")}. ${cause}.`);
  }
  const content = formatExport(files, code);
  const counts = { records: files.length, code: code.length || undefined };
  if (file === undefined || file === "-") return { ...counts, content };
  if (createFile(resolve(file), content, 0o644)) return { ...counts, file };
  throw new Failure(
    "declined",
    "file_exists",
    `${file} exists, and was left alone. Remove it, or name another file.`,
  );
}

const MOST_BYTES = 128 * 1024 * 1024;

/** The files that the store gains, as from a remote: the admitted, and those of a later format. */
async function admitImported(
  { identity, withdrawn }: WithStore,
  local: Contents,
  files: StoredFile[],
): Promise<{ taken: StoredFile[]; refusals: Diagnostic[] }> {
  const gone = new Set([...withdrawn.keys()].map(recordPath));
  const taken = new Map<string, StoredFile>();
  const refusals: Diagnostic[] = [];
  let roomForTooNew = MOST_TOO_NEW - tooNewIn(local).length;
  for (const file of files.filter(({ path }) => !gone.has(path))) {
    const { path } = file;
    const admission = await admit(file, { repository: identity });
    if ("refusal" in admission) refusals.push(admission.refusal);
    const isGain = "refusal" in admission
      ? isTooNew(admission.refusal) && !local.files.has(path) && !taken.has(path) && roomForTooNew-- > 0
      : !local.records.has(admission.stored.id);
    if (isGain) taken.set(path, file);
  }
  return { taken: [...taken.values()], refusals };
}

export async function importRecords(workspace: WithStore, { file = "-" }: { file?: string }): Promise<Imported> {
  const { files, code, damagedLines } = parseExport(await readGiven(file, workspace, MOST_BYTES));
  const before = await workspace.store.at(STORE_REF);
  await beginClearances(workspace);
  const { taken, refusals } = await admitImported(workspace, before, files);
  for (const line of damagedLines) {
    refusals.push(diagnostic("error", "record_malformed", `Line ${line} of the export is cut or altered.`));
  }
  const after = await workspace.store.advance(before, () => ({ put: taken, remove: [] }));
  refusals.push(...await importCode(workspace, after, code));
  return {
    imported: after.records.size - before.records.size,
    refused: countRefused(refusals),
    resumable: resumable(await refreshSnapshot(workspace)),
    diagnostics: withUpgradeAdvice(refusals),
  };
}
