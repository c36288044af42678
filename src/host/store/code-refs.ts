// The refs of carried code, each named by its record.
import { join } from "node:path";
import type { Repository } from "../git/repository.ts";
import { withLock } from "../lock.ts";
import { clearStrandedLock, FLUSHED } from "./refs.ts";

/** Nothing that carries or takes code runs a hook of the repository's. */
export const NO_HOOKS = ["-c", "core.hooksPath=/dev/null"];

export const WORK_REFS = "refs/majordomus/work/";
const UNSENT_REFS = "refs/majordomus/unsent/";

/** A commit with no parent, whose one file is the payload. It is on the remote, and in the clone that carried it. */
export const workRef = (record: string): string => WORK_REFS + record;
export const PAYLOAD_FILE = "payload";

/** The same commit, until it has reached the remote that it was left for. With none, that is the clone's own. */
export const unsentRef = (record: string, remote?: string): string =>
  `${UNSENT_REFS}${record}${remote ? `-${remote}` : ""}`;

/** Where a fetch puts it, for as long as it takes to check it. */
export const fetchedRef = (record: string): string => `refs/majordomus/fetched/${record}`;

/** The state that a checkout carried or took, which keeps git from pruning it. */
export const heldRef = (record: string): string => `refs/majordomus/held/${record}`;

/** That state, once later work has replaced it in a checkout. Only a person removes it. */
export const backupRef = (record: string): string => `refs/majordomus/backup/${record}`;

export interface LocalCode {
  ref: string;
  commit: string;
  record: string;
  isUnsent: boolean;
  leftFor?: string;
}

export async function localCode({ git }: Repository): Promise<LocalCode[]> {
  const rows = await git.text(["for-each-ref", "--format=%(objectname) %(refname)", WORK_REFS, UNSENT_REFS]);
  return [...rows.matchAll(/^(\w+) (refs\/majordomus\/(\w+)\/([0-9a-f]{32})(?:-(.+))?)$/gm)]
    .map(([, commit, ref, kind, record, leftFor]) => ({ ref, commit, record, isUnsent: kind === "unsent", leftFor }));
}

/** Sets each ref, or deletes one that is given no commit. No hook is run. */
export async function setRefs(repository: Repository, refs: [ref: string, commit?: string][]): Promise<void> {
  if (refs.length === 0) return;
  const input = refs.map(([ref, commit]) => commit ? `update ${ref} ${commit}\n` : `delete ${ref}\n`).join("");
  await withLock(join(repository.ownDirectory, "ref.lock"), async () => {
    for (const [ref] of refs) await clearStrandedLock(repository, ref);
    await repository.git.text([...NO_HOOKS, ...FLUSHED, "update-ref", "--no-deref", "--stdin"], { input });
  });
}
