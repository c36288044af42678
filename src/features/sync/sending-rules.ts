// What one sync may send to its remote, and which carried code it may remove there.
import { endedCode } from "../../core/carry/lifetime.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { mayCodeGoInClear, type Sender } from "../../core/privacy/clearance.ts";
import { count, shellWord } from "../../core/text.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { urlsOf } from "../../host/store/remotes.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import type { Contents } from "../../workspace/store/store.ts";
import { readClearances } from "../privacy/clearances.ts";
import type { SendingRules } from "./exchange.ts";
import { keptRecords, sendingTo } from "./kept-back.ts";
import { learnSettings } from "./learn-settings.ts";

/** A pushed commit holds all that was fetched. Where pushes go to another address, that passes those records on. */
async function objection(workspace: WithStore, remote: string, seen: Contents): Promise<string | undefined> {
  const plain = [...seen.records.values()].filter(({ readers }) => !readers);
  const urls = plain.length > 0 ? await urlsOf(workspace, remote) : undefined;
  if (!urls || urls.fetch === urls.push) return undefined;
  const clearances = await readClearances(workspace);
  const foreign = plain.filter(({ id }) => !clearances.get(id)?.some(({ url }) => url === urls.push));
  if (foreign.length === 0) return undefined;
  const cause = `${remote} fetches from one address and pushes to another, so a push would pass on ${
    count(foreign.length, "record")
  } in clear.`;
  return `${cause} If that is as it should be, run majordomus sync --remote ${shellWord(remote)}`;
}

/** `hasLearnt` says that the settings on the default branch were asked for a moment ago. */
export async function sendingRules(
  workspace: WithStore,
  link: RemoteLink,
  sender: Sender,
  hasLearnt: boolean,
): Promise<SendingRules> {
  const { trust, withdrawn } = workspace;
  let learnt = hasLearnt ? Promise.resolve(workspace) : undefined;
  const afresh = (): Promise<WithStore> =>
    learnt ??= learnSettings(workspace, link, { forPrivacy: true }).then(() => refreshTrust(workspace));
  const to = { remote: link.name, sender, afresh };
  return {
    keptBack: async (local, seen) => (await keptRecords(workspace, local, { ...to, seen })).ids,
    objection: async (seen) => sender === "named" ? undefined : await objection(workspace, link.name, seen),
    code: {
      isOwnRemote: link.name === ownIfKnown(workspace),
      mayGoInClear: async (local, record) =>
        mayCodeGoInClear((await readClearances(workspace)).get(record) ?? [], await sendingTo(workspace, local, to)),
      ended: ({ records }, delivered) =>
        new Set([...withdrawn.keys(), ...endedCode(new Graph(records, withdrawn), trust, delivered)]),
    },
  };
}
