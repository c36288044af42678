// What the page lists beside the lines of work: found records, decisions, and the choices of its filter.
import { deviceName } from "../../../core/device-name.ts";
import { scanBody, sectionText } from "../../../core/handover/sections.ts";
import { Memory, type Provenance } from "../../../core/memory.ts";
import type { RecordView } from "../../../core/record/view.ts";
import { passageOf, search, type Searchable } from "../../../core/search.ts";
import { decisionViews } from "../../../core/state/decision-views.ts";
import { clip } from "../../../core/text.ts";
import type { WholeRecord } from "../../../features/browse/records.ts";

export interface ListQuery {
  words: string;
  branch: string;
  /** A device's node. */
  device: string;
  /** Also read what untrusted signers wrote. */
  untrusted: boolean;
  limit: number;
}

export interface PageListing<Item> {
  items: Item[];
  matched: number;
  /** How many records' texts were not read, because their signers are untrusted. */
  unread: number;
}

export interface FoundRecord extends RecordView {
  /** The passage that was found, or else the Next Action. */
  excerpt?: string;
  completed: boolean;
}

export interface ListedDecision {
  title: string;
  date: string;
  reason: string;
  record: RecordView;
}

export interface FilterChoices {
  /** In the order of their first records, so that a new device comes last. */
  devices: Pick<RecordView, "device" | "trust">[];
  /** The one with the latest record first. */
  branches: string[];
}

const EXCERPT_CHARACTERS = 240;

const isReadable = ({ view }: WholeRecord, { untrusted }: ListQuery): boolean =>
  untrusted || view.trust !== "untrusted";

const passesFilter = ({ view }: WholeRecord, { branch, device }: ListQuery): boolean =>
  (!branch || view.branch === branch) && (!device || view.device.node === device);

const countUnread = (records: WholeRecord[], query: ListQuery): number =>
  records.filter((record) => passesFilter(record, query) && !isReadable(record, query)).length;

/** A record whose text is not read is still found by what the list shows of it. */
function searchable(record: WholeRecord, query: ListQuery, text: string): Searchable {
  const { view: { id, device, branch, published_at }, key, record: { handover, task } = {} } = record;
  const written = isReadable(record, query) ? [handover?.issue, handover?.milestone, task?.title] : [];
  const names = [device.label, deviceName(device.label), device.node, key, branch, ...written].filter((name) =>
    name !== undefined
  );
  return { id, names, at: published_at, text: isReadable(record, query) ? text : "" };
}

/** Untrusted records come last, so that text which a trusted record has too is credited to that one. */
function memoryOf(records: WholeRecord[]): Memory {
  const memory = new Memory();
  const isUntrusted = ({ view }: WholeRecord): number => Number(view.trust === "untrusted");
  for (const { view, record } of records.toSorted((a, b) => isUntrusted(a) - isUntrusted(b))) {
    if (record) memory.addRecord(record, { record: view.id, trust: view.trust, names: [] });
  }
  return memory;
}

export function findRecords(records: WholeRecord[], query: ListQuery): PageListing<FoundRecord> {
  const { decisions, questions } = memoryOf(records);
  // A decision or a question is found in the first record that held it, and not in all that repeat it.
  const firstSaid = new Map<string | undefined, string>();
  const add = (from: Provenance, text: string): unknown =>
    firstSaid.set(from.record, `${firstSaid.get(from.record) ?? ""}\n${text}`);
  for (const { value, from } of decisions.values()) add(from, `${value.title}\n${value.text}`);
  for (const { value, from } of questions.values()) add(from, `${value.text}\n${value.answer ?? ""}`);
  const candidates = records.filter((record) => passesFilter(record, query)).reverse().map((record) => {
    const text = (record.record?.handover.body ?? "") + (firstSaid.get(record.view.id) ?? "");
    return { ...searchable(record, query, text), record };
  });
  const found = search(candidates, query.words);
  const items = found.slice(0, query.limit).map(({ record: { view, record }, text }) => {
    const nextAction = text && sectionText(scanBody(record!.handover.body), "Next Action");
    const excerpt = passageOf(text, query.words) ?? clip(nextAction, EXCERPT_CHARACTERS);
    return { ...view, excerpt: excerpt || undefined, completed: record?.task?.outcome === "completed" };
  });
  return { items, matched: found.length, unread: countUnread(records, query) };
}

export function findDecisions(records: WholeRecord[], query: ListQuery): PageListing<ListedDecision> {
  const byId = new Map(records.map((record) => [record.view.id, record]));
  const candidates = [...memoryOf(records.filter((record) => isReadable(record, query))).decisions.values()]
    .map(({ value, from }) => ({ decision: value, origin: byId.get(from.record!)! }))
    .filter(({ origin }) => passesFilter(origin, query)).reverse()
    .map(({ decision, origin }) => ({
      ...searchable(origin, query, `${decision.title}\n${decision.text}`),
      decision,
      origin,
    }));
  const found = search(candidates, query.words);
  const items = found.slice(0, query.limit).map(({ decision, origin: { view } }) => {
    const [{ title, date = view.published_at.slice(0, 10), why = decision.text.trim() }] = decisionViews([decision]);
    return { title, date, reason: why, record: view };
  });
  return { items, matched: found.length, unread: countUnread(records, query) };
}

export function filterChoices(views: RecordView[]): FilterChoices {
  return {
    devices: [...new Map(views.map(({ device, trust }) => [device.node, { device, trust }])).values()],
    branches: [...new Set(views.flatMap(({ branch }) => branch ?? []).reverse())],
  };
}
