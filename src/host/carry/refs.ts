// The refs of carried code, each named by its record. No hook of the repository runs when they move.
import { FLUSHED, ignoreGitFailure, NO_HOOKS } from "../git/git.ts";
import { commitLinks } from "../git/reader.ts";
import { forgetRefs, refsUnder } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { withCloneLock } from "../lock.ts";
import { clearStrandedLock } from "../store/refs.ts";

export const WORK_REFS = "refs/majordomus/work/";
const UNSENT_REFS = "refs/majordomus/unsent/";

export const PAYLOAD_MESSAGE = "Carried code\n";

/** The payload's commit. It is on the remote, and in the clone that carried it. */
export const workRef = (record: string): string => WORK_REFS + record;

/** The same commit, until it has reached the remote that it was left for: by default the clone's own. */
export const unsentRef = (record: string, remote?: string): string =>
  `${UNSENT_REFS}${record}${remote ? `-${remote}` : ""}`;

/** Where a fetch puts the payload's commit, for as long as it takes to check it. */
export const fetchedRef = (record: string): string => `refs/majordomus/fetched/${record}`;

/**
 * The same commit, for as long as a checkout builds on that code. It is the payload as it travels, and not the state
 * inside it, because `git push --mirror` sends every ref.
 */
export const heldRef = (record: string): string => `refs/majordomus/held/${record}`;

export interface LocalCode {
  ref: string;
  commit: string;
  record: string;
  kind: "work" | "unsent" | "held" | "fetched";
  leftFor?: string;
  /** Those of a payload are its parts. */
  parents: string[];
  /** The commit is a state in clear, and no payload. Only a held ref that release 0.1.0 made is so. */
  isState: boolean;
}

/** A fetched commit may be anything. Of our own, only a state that names many files comes near this. */
export const MOST_COMMIT_BYTES = 4 * 1024 * 1024;

const CODE_REF = /^refs\/majordomus\/(work|unsent|held|fetched)\/([0-9a-f]{32})(?:-(\S+))?$/;

/** Every ref of carried code but the backups. */
export async function codeRefs({ git }: Repository): Promise<LocalCode[]> {
  const refs = (await refsUnder(git, "refs/majordomus/")).filter(({ name }) => CODE_REF.test(name));
  return Promise.all(refs.map(async ({ name: ref, object: commit }) => {
    const [, kind, record, leftFor] = CODE_REF.exec(ref)!;
    const object = await git.objects.read(commit, MOST_COMMIT_BYTES).catch(ignoreGitFailure);
    const parents = commitLinks(object)?.parents ?? [];
    const isState = kind === "held" && parents.length > 0 && !object!.content!.includes(`\n\n${PAYLOAD_MESSAGE}`);
    return { ref, commit, record, kind: kind as LocalCode["kind"], leftFor, parents, isState };
  }));
}

/** The code that this clone carried or imported, and can send. */
export const localCode = async (repository: Repository): Promise<LocalCode[]> =>
  (await codeRefs(repository)).filter(({ kind }) => kind === "work" || kind === "unsent");

async function updateRefs(repository: Repository, refs: string[], input: string, detached = false): Promise<void> {
  if (refs.length === 0) return;
  await withCloneLock(repository, "write", async () => {
    for (const ref of refs) await clearStrandedLock(repository, ref);
    // From its log, a ref that a power cut has blanked can be restored.
    const args = ["update-ref", "--no-deref", "--create-reflog", "--stdin"];
    await repository.git.text([...NO_HOOKS, ...FLUSHED, ...args], { input, detached })
      .finally(() => forgetRefs(repository.git));
  });
}

export function setRefs(repository: Repository, refs: [ref: string, commit: string][]): Promise<void> {
  const input = refs.map(([ref, commit]) => `update ${ref} ${commit}\n`).join("");
  return updateRefs(repository, refs.map(([ref]) => ref), input);
}

/**
 * To delete a ref git takes `packed-refs.lock`, which would stop the user's own git if a kill left it. So that git runs
 * where a signal to this process cannot reach it. If it fails, the next sync removes the refs.
 */
export async function dropRefs(repository: Repository, refs: string[]): Promise<void> {
  const unique = [...new Set(refs)];
  await updateRefs(repository, unique, unique.map((ref) => `delete ${ref}\n`).join(""), true).catch(() => {});
}

/** Held while a record's code has refs and the record is not stored yet, so that no sync removes them as leftovers. */
export const withCodeLock = <T>(repository: Repository, work: () => Promise<T>): Promise<T> =>
  withCloneLock(repository, "code", work);
