// What a sync may do with carried code.
import { endedCode } from "../../core/code/lifetime.ts";
import { Graph } from "../../core/lineage/graph.ts";
import type { CodePolicy } from "../../host/store/code-exchange.ts";
import { localCode, setRefs } from "../../host/store/code-refs.ts";
import type { Contents } from "../../host/store/store.ts";
import type { Clone } from "../clone/open-clone.ts";

export function codePolicy({ trust, withdrawn }: Clone, isOwnRemote: boolean): CodePolicy {
  return {
    isOwnRemote,
    ended: ({ records }, delivered) =>
      new Set([...withdrawn.keys(), ...endedCode(new Graph(records, withdrawn), trust, delivered)]),
  };
}

/** For a clone with no remote, whose syncs never get as far as that. */
export async function dropEndedCode(clone: Clone, local: Contents): Promise<void> {
  if (![...local.records.values()].some(({ code }) => code)) return;
  const ended = codePolicy(clone, false).ended(local);
  const spent = (await localCode(clone.repository)).filter(({ record }) => ended.has(record));
  await setRefs(clone.repository, spent.map(({ ref }) => [ref]));
}
