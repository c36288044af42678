// What one sync may send to its remote, and which carried code it may remove there.
import { endedCode } from "../../core/code/lifetime.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { mayCodeGoInClear, type Sender } from "../../core/private/clearance.ts";
import { count, shellWord } from "../../core/text.ts";
import { learnSettings } from "../../host/settings/learn.ts";
import { ownIfKnown } from "../../host/store/destination.ts";
import type { SendingRules } from "../../host/store/exchange.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { urlsOf } from "../../host/store/remotes.ts";
import type { Contents } from "../../host/store/store.ts";
import { readClearances } from "../clone/clearances.ts";
import { keptRecords, sendingTo } from "../clone/kept-back.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";

/** A pushed commit holds all that was fetched. Where pushes go to another address, that passes those records on. */
async function objection(clone: Clone, remote: string, seen: Contents): Promise<string | undefined> {
  const plain = [...seen.records.values()].filter(({ readers }) => !readers);
  const urls = plain.length > 0 ? await urlsOf(clone.repository, remote) : undefined;
  if (!urls || urls.fetch === urls.push) return undefined;
  const clearances = await readClearances(clone);
  const foreign = plain.filter(({ id }) => !clearances.get(id)?.some(({ url }) => url === urls.push));
  if (foreign.length === 0) return undefined;
  const cause = `${remote} fetches from one address and pushes to another, so a push would pass on ${
    count(foreign.length, "record")
  } in clear.`;
  return `${cause} If that is as it should be, run majordomus sync --remote ${shellWord(remote)}`;
}

/** `hasLearnt` says that the settings on the default branch were asked for a moment ago. */
export async function sendingRules(
  clone: Clone,
  link: RemoteLink,
  sender: Sender,
  hasLearnt: boolean,
): Promise<SendingRules> {
  const { env, trust, withdrawn } = clone;
  let learnt = hasLearnt ? Promise.resolve(clone) : undefined;
  const afresh = (): Promise<Clone> =>
    learnt ??= learnSettings(env, link, { forPrivacy: true }).then(() => openClone(env));
  const to = { remote: link.name, sender, afresh };
  return {
    keptBack: async (local, seen) => (await keptRecords(clone, local, { ...to, seen })).ids,
    objection: async (seen) => sender === "named" ? undefined : await objection(clone, link.name, seen),
    code: {
      isOwnRemote: link.name === await ownIfKnown(env),
      mayGoInClear: async (local, record) =>
        mayCodeGoInClear((await readClearances(clone)).get(record) ?? [], await sendingTo(clone, local, to)),
      ended: ({ records }, delivered) =>
        new Set([...withdrawn.keys(), ...endedCode(new Graph(records, withdrawn), trust, delivered)]),
    },
  };
}
