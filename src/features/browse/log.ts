// Chooses the lines and records that a log shows, and reads what they say.
import type { RecordContent } from "../../core/codec/content.ts";
import { scanBody, sectionText } from "../../core/handover/sections.ts";
import { forksBelow, nearestShown } from "../../core/lineage/layout.ts";
import { headsOf, isDiverged, type Line } from "../../core/lineage/lines.ts";
import { byTime, listedWords, type RecordSummary } from "../../core/record/summary.ts";
import { clip } from "../../core/text.ts";
import { personOf } from "../../core/trust.ts";
import { readPolicy } from "../../host/settings/files.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readOpenedSnapshot, readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import type { Store } from "../../workspace/store/store.ts";
import { openLines, withRoomForEachKind } from "./kinds.ts";
import { isDevice, placedView } from "./placed.ts";
import type { Log, LogEntry } from "./results.ts";

export interface LogInput {
  record?: string;
  branch?: string;
  device?: string;
  grep?: string;
  limit?: number;
  lines?: number;
  open_first?: boolean;
}

export const SHOWN = { records: 10, lines: 10 };

function byLine(records: RecordSummary[]): Map<string, RecordSummary[]> {
  const grouped = new Map<string, RecordSummary[]>();
  for (const record of records) {
    if (!grouped.has(record.line)) grouped.set(record.line, []);
    grouped.get(record.line)!.push(record);
  }
  return grouped;
}

function filterFor(
  { local, trust }: Snapshot,
  { record, branch, device }: LogInput,
): (record: RecordSummary) => boolean {
  const line = record === undefined ? undefined : oneRecordNamed(local, record).line;
  return (record) =>
    (!line || record.line === line) && (!branch || record.branch === branch)
    && (!device || isDevice(record, device, personOf(trust, record.key)));
}

/** The latest records, and also the heads and their forks however old, so that the limit never hides a divergence. */
function worthShowing({ graph, lines }: Snapshot, matching: RecordSummary[], limit: number): RecordSummary[] {
  const { live, theirs, handed, given } = lines.byId.get(matching[0].line)!;
  const heads = [live, theirs, handed, given.map(({ record }) => record)]
    .flatMap((some) => some.toSorted(byTime).slice(-Math.max(2, limit)));
  const landmarks = new Set([...heads, ...forksBelow(graph, heads)]);
  return matching.filter((record, at) => at < limit || landmarks.has(record));
}

const LISTED_CHARACTERS = 240;

const LEAD_CHARACTERS = 30;

/** What `pick` finds in each record. One in which it finds nothing is left out. */
async function readTexts(
  store: Store,
  contents: Contents,
  records: RecordSummary[],
  pick: (record: RecordContent) => string | undefined,
): Promise<Map<RecordSummary, string>> {
  const found = new Map<RecordSummary, string>();
  await store.readEach(contents, records, ({ record }, summary) => {
    const text = pick(record);
    if (text) found.set(summary, clip(text, LISTED_CHARACTERS));
  });
  return found;
}

/** Finds `words` as typed, in any case and across line breaks, and gives the passage around them. */
function passageWith(words: string): (record: RecordContent) => string | undefined {
  const pattern = new RegExp(words.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "iu");
  return ({ handover, task, decisions, questions }) => {
    const texts = [
      handover.body,
      task?.title ?? "",
      ...decisions.flatMap(({ title, text }) => [title, text]),
      ...questions.flatMap(({ text, answer = "" }) => [text, answer]),
    ];
    for (const text of texts) {
      const match = pattern.exec(text);
      if (!match) continue;
      const lead = text.slice(0, match.index).split("\n").at(-1)!;
      const start = lead.length > LEAD_CHARACTERS ? `…${lead.slice(-LEAD_CHARACTERS).replace(/^\S*\s/, "")}` : lead;
      return start + match[0] + text.slice(match.index + match[0].length).split("\n")[0];
    }
  };
}

const nextActionOf = (record: RecordContent): string | undefined =>
  record.quotes ? listedWords(record).next : sectionText(scanBody(record.handover.body), "Next Action");

export async function readLog(workspace: WithStore, input: LogInput): Promise<Log> {
  const read = input.branch ? readOpenedSnapshot : readSnapshot;
  const [snapshot, policy] = await Promise.all([read(workspace), readPolicy(workspace)]);
  const { graph, lines, local, view } = snapshot;
  const { store } = workspace;
  const latestFirst = graph.inOrder(byTime).reverse();
  const filtered = latestFirst.filter(filterFor(snapshot, input));
  const passages = input.grep?.trim() ? await readTexts(store, local, filtered, passageWith(input.grep)) : undefined;
  const matching = passages ? [...passages.keys()] : filtered;
  const open = openLines(snapshot, workspace.now());
  const lifted = new Map([...input.open_first ? open.keys() : []].map((line, at) => [line, at]));
  const isCounted = ({ live, handed, handedOn }: Line<RecordSummary>): boolean =>
    live.length + handed.length + handedOn.length > 0;
  // Lines that only distrusted signers have written come last, whatever dates they claim.
  const rank = ([{ line }]: RecordSummary[]): number =>
    lifted.get(line) ?? lifted.size + (isCounted(lines.byId.get(line)!) ? 0 : 1);
  const groups = [...byLine(matching).values()].sort((a, b) => rank(a) - rank(b));
  const chosen = withRoomForEachKind(
    groups,
    input.lines ?? SHOWN.lines,
    ([{ line }]) => input.open_first ? open.get(line) : undefined,
  );
  const shown = chosen.map((group) => worthShowing(snapshot, group, input.limit ?? SHOWN.records));
  const excerpts = passages ?? await readTexts(store, local, shown.flat(), nextActionOf);
  const nearest = nearestShown(graph, latestFirst, new Set(shown.flat()));
  const entry = (record: RecordSummary): LogEntry => {
    const placed = placedView(snapshot, record, workspace.now(), policy);
    const follows = (nearest.get(record) ?? graph.parentOf(record))?.id;
    return { ...placed, follows, excerpt: placed.trust === "untrusted" ? undefined : excerpts.get(record) };
  };
  return {
    lines: chosen.map((group, at) => {
      const line = lines.byId.get(group[0].line)!;
      const { task, objective } = view((line.live.length > 0 ? line.live : headsOf(line)).toSorted(byTime).at(-1)!);
      return {
        id: line.id,
        kind: open.get(line.id),
        state: isDiverged(line) ? "diverged" : "linear",
        title: task ?? objective,
        heads: line.live.length,
        matched: group.length,
        records: shown[at].map(entry),
      };
    }),
    more_lines: groups.length - chosen.length,
    matched: matching.length,
  };
}
