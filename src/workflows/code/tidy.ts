// Removes the local refs of code that nothing needs: those of a carry or a take that was killed, and of a removed worktree.
import { endedCode } from "../../core/code/lifetime.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { recordPath } from "../../core/record/format.ts";
import type { Repository } from "../../host/git/repository.ts";
import { otherCheckouts } from "../../host/git/worktrees.ts";
import { readCodeNotes } from "../../host/state/code.ts";
import { StateDirectory } from "../../host/state/directory.ts";
import { LenientReader } from "../../host/state/lenient-reader.ts";
import { codeRefs, dropRefs, type LocalCode, setRefs, withCodeLock } from "../../host/store/code-refs.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Clone } from "../clone/open-clone.ts";

/** The records whose code some checkout of the clone builds on. */
async function heldAnywhere(repository: Repository): Promise<Set<string>> {
  const tops = [...repository.top === undefined ? [] : [repository.top], ...await otherCheckouts(repository)];
  return new Set(tops.flatMap((top) => readCodeNotes(new StateDirectory(top, [])).held.map(({ record }) => record)));
}

/** Makes a held ref that names a state in clear name an encrypted payload of it. */
async function encryptHeld({ repository, config, key }: Clone, { ref, commit }: LocalCode): Promise<void> {
  const [{ listOutgoing }, { commitPayload, packPayload }, { encrypt }] = await Promise.all([
    import("../../host/code/outgoing.ts"),
    import("../../host/code/payload.ts"),
    import("../../core/private/age.ts"),
  ]);
  const { bases } = await listOutgoing(repository.git, commit, config.remotes());
  const payload = await encrypt(await packPayload(repository, commit, bases), [key!.publicKey]);
  await setRefs(repository, [[ref, await commitPayload(repository.git, payload)]]);
}

/** The exchange with a remote drops the code that has ended. `dropsEnded` is for a clone that has no remote. */
export async function tidyCode(clone: Clone, { dropsEnded = false } = {}): Promise<void> {
  const { repository, store, trust, withdrawn, key } = clone;
  const refs = await codeRefs(repository);
  if (refs.length === 0) return;
  await withCodeLock(repository, async () => {
    const { records, files } = await store.at(STORE_REF);
    const ended = endedCode(new Graph(records, withdrawn), trust);
    const held = await new LenientReader().attempt(() => heldAnywhere(repository));
    const isSpent = ({ record, kind }: LocalCode): boolean => {
      if (!files.has(recordPath(record)) && !withdrawn.has(record)) return true;
      if (!ended.has(record) && !withdrawn.has(record)) return false;
      return kind === "held" ? held?.has(record) === false : kind === "fetched" || dropsEnded;
    };
    await dropRefs(repository, refs.filter(isSpent).map(({ ref }) => ref));
    for (const one of refs) {
      if (one.isState && one.kind === "held" && !isSpent(one) && key) await encryptHeld(clone, one);
    }
  });
}
