// The records that a sync with one remote keeps back, because they were left for another.
import { type Address, keptBack, waitingFor } from "../../core/lineage/addresses.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { count, shellWord } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { changeAddresses, readAddresses } from "../../host/store/addresses.ts";
import { cloneWideRemote } from "../../host/store/destination.ts";
import type { Contents } from "../../host/store/store.ts";
import type { Clone } from "./open-clone.ts";

export interface Waiting {
  kept: Map<string, Address>;
  /** By remote, how many have yet to reach it. */
  counts: Map<string, number>;
}

/** `seen` is what this clone last saw of the remote's store. */
export function waitingAt(
  { repository }: Clone,
  local: Contents,
  remote: string | undefined,
  seen?: Contents,
): Waiting {
  const addresses = readAddresses(repository);
  const kept = keptBack(local.records, addresses, { remote: remote ?? "", held: seen?.records ?? new Map() });
  return { kept, counts: waitingFor(kept, addresses) };
}

export function waitingDiagnostics({ counts }: Waiting): Diagnostic[] {
  return [...counts].map(([remote, records]) => {
    const remedy = `Send it with majordomus continuity sync --remote ${shellWord(remote)}, `
      + "or let it go to this clone's own remote with majordomus continuity sync --release";
    return diagnostic(
      "warning",
      "waits_for_remote",
      `Waiting for ${remote}, and for no other remote: ${count(records, "record")}. ${remedy}`,
    );
  });
}

/**
 * Marks the records that have reached the remote they were left for. If that is the clone's usual remote, they may now
 * go anywhere.
 */
export async function noteDelivered(env: Environment, remote: string, seen: Contents): Promise<void> {
  const repository = await env.repository();
  const arrived = [...readAddresses(repository)]
    .filter(([id, address]) => address.remote === remote && !address.isDelivered && seen.records.has(id));
  if (arrived.length === 0) return;
  const isUsual = remote === await cloneWideRemote(env).catch(() => undefined);
  await changeAddresses(repository, (all) => {
    for (const [id] of arrived) isUsual ? all.delete(id) : all.set(id, { remote, isDelivered: true });
  });
}

/** Lets the records that still wait for a remote go wherever the next sync does. */
export async function releaseWaiting(env: Environment): Promise<void> {
  await changeAddresses(await env.repository(), (all) => {
    for (const [id, { isDelivered }] of all) if (!isDelivered) all.delete(id);
  });
}
