// Publishes a handover and sends it.
import type { ContinuityRecord } from "../../core/record/format.ts";
import type { Environment } from "../../host/environment.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { chooseRemote } from "../../workspace/store/destination.ts";
import { openClone } from "../../workspace/store/open.ts";
import { foreseePrivacy } from "../privacy/record.ts";
import { needsRebuilding, onSoundStore } from "../sync/rebuild.ts";
import { hasFailed, type Synced } from "../sync/results.ts";
import { fetchSettings, synchronise, type SyncInput } from "../sync/sync.ts";
import { publishHandover, type PublishInput } from "./publish.ts";
import type { Published } from "./results.ts";

export interface Sent {
  publish: Published;
  record: ContinuityRecord;
  sync: Synced;
  leftFor?: string;
  /** The sync worked, and the record was not for that remote. */
  kept_back?: boolean;
}

/**
 * A private record is stored first, so that a slow remote cannot hold it up. Any other is made only after the fetch,
 * which may show that this clone is private: by a requirement that was merged, or by private work from a paired device.
 */
export async function publishAndSync(env: Environment, input: PublishInput & SyncInput): Promise<Sent> {
  const { remote, ref } = input;
  const leftFor = await chooseRemote(env, remote);
  await fetchSettings(env);
  let published: Pick<Sent, "publish" | "record"> | undefined;
  const publish = async (): Promise<void> => {
    published ??= await publishHandover(env, { ...input, leftFor, namesRemote: remote !== undefined && !env.isServed });
  };
  // The remote may hold the record that a damaged store has lost, and then that is the one to continue.
  const fetchesFirst = await needsRebuilding(env)
    || !(await onSoundStore(env, () => foreseePrivacy(env, input))).isPrivate;
  if (!fetchesFirst) await publish();
  const sync = await synchronise(env, { remote, ref, meanwhile: fetchesFirst ? publish : undefined });
  const seen = leftFor === undefined || hasFailed(sync)
    ? undefined
    : await (await openClone(env)).store.at(trackingRef(leftFor));
  return {
    ...published!,
    sync,
    leftFor,
    kept_back: seen && !seen.records.has(published!.publish.record.id) || undefined,
  };
}
