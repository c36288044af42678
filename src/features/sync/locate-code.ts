// Finds out, while a remote is at hand, whether it has the code that waiting work needs. Every surface can then say
// offline whether a take will bring it, or the other device has to send it.
import { waitingCode } from "../../core/carry/lifetime.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { NOWHERE } from "../../core/standing/work.ts";
import { localCode } from "../../host/carry/refs.ts";
import { commitAt } from "../../host/git/repository.ts";
import { isPartial } from "../../host/store/link.ts";
import type { Remote } from "../../host/store/remote.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { codeRemote } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";

const MOST_FETCHED_FOR = 10;
const MOST_TIPS_SEARCHED = 20;

/** By record, whether the remote has what it needs. One is left out when there is no telling. */
type Findings = Map<string, boolean>;

async function lacking<T>(workspace: WithStore, items: T[], commitOf: (item: T) => string): Promise<T[]> {
  const found = await Promise.all(items.map((item) => commitAt(workspace.git, commitOf(item))));
  return items.filter((_, at) => !found[at]);
}

/**
 * A commit that is no branch's tip may lie behind one, so the tips that could hold it are fetched, into no ref. Work on
 * a new branch may begin at the default one, which is worth asking for only the first time. Work on a detached
 * HEAD may lie behind any.
 */
async function findCommits(
  workspace: WithStore,
  remote: Remote,
  records: RecordSummary[],
  before: Record<string, string>,
): Promise<Findings> {
  const { config, shallow } = workspace;
  const { branches } = remote;
  const tips = new Set(branches.values());
  const missing = await lacking(workspace, records, ({ head }) => head!);
  const found: Findings = new Map(missing.filter(({ head }) => tips.has(head!)).map(({ id }) => [id, true]));
  const unsure = shallow || isPartial(config)
    ? []
    : missing.filter(({ id, branch }) =>
      !found.has(id) && (branch !== undefined || tips.size <= MOST_TIPS_SEARCHED)
      && codeRemote(config, branch) === remote.name
    ).slice(0, MOST_FETCHED_FOR);
  const holders = unsure.flatMap(({ id, branch }) =>
    branch === undefined
      ? [...tips]
      : branches.get(branch) ?? (before[id] === NOWHERE ? [] : remote.source.defaultRef?.commit ?? [])
  );
  const wanted = await lacking(workspace, [...new Set(holders)], String);
  if (wanted.length > 0 && !await remote.fetchCommits(wanted).catch(() => false)) return found;
  for (const { id } of await lacking(workspace, unsure, ({ head }) => head!)) found.set(id, false);
  return found;
}

/** `seen` is the remote's store. Gives what continuity.json keeps as `found_on`. */
export async function locateCode(
  workspace: WithStore,
  remote: Remote,
  { graph, trust, offers, standsOn, state: { found_on: before = {} } }: Snapshot,
  seen: Contents,
): Promise<Record<string, string> | undefined> {
  const carrying = waitingCode(graph, trust);
  const here = new Set((carrying.length > 0 ? await localCode(workspace) : []).map(({ record }) => record));
  const untaken = carrying.filter(({ id }) => !here.has(id));
  const open = [
    ...offers.trusted,
    ...offers.handed,
    ...offers.theirs,
    ...standsOn.flatMap((id) => graph.survivor(id) ?? []),
  ]
    .filter(({ code, head, completed }) => !code && head && !completed);
  const found = await findCommits(workspace, remote, open, before);
  for (const { id } of untaken) if (remote.hasCode(id) || seen.records.has(id)) found.set(id, remote.hasCode(id));
  const places = [...untaken, ...open].flatMap(({ id, branch }): [string, string][] => {
    const elsewhere = before[id] && before[id] !== remote.name ? before[id] : undefined;
    // A remote that the branch is not pushed to cannot undo what its own has shown.
    const isLacking = found.has(id) || before[id] === NOWHERE && codeRemote(workspace.config, branch) !== remote.name;
    const place = found.get(id) ? remote.name : elsewhere ?? (isLacking ? NOWHERE : undefined);
    return place === undefined ? [] : [[id, place]];
  });
  return places.length > 0 ? Object.fromEntries(places) : undefined;
}
