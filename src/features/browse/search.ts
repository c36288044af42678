// Looks through every record whose signer counts, and through what this clone has not published yet.
import { deviceName } from "../../core/device-name.ts";
import { Failure } from "../../core/failure.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { type Found, type Kind, Memory, type Provenance, searchMemory } from "../../core/memory.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { whoseOf } from "../../core/standing/work.ts";
import { decisionViews } from "../../core/state/decision-views.ts";
import { textField } from "../../core/state/fields.ts";
import { personOf, QUOTED_TEXT, type TrustList, trustOf } from "../../core/trust.ts";
import { branchesOfDecisions, readDecisions } from "../../workspace/state/decisions.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { isDerived, isResumed, readNote, writtenAt } from "../../workspace/state/notes.ts";
import { placedQuestions } from "../../workspace/state/questions.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { shownBranch, type Workspace } from "../../workspace/workspace.ts";
import { stillTrusted } from "../questions/questions.ts";
import { amongPeople, endOf, isDevice } from "./placed.ts";
import type { Match, Matches } from "./results.ts";

export const LISTED_MATCHES = 20;
const MOST_LOCAL = 200;

async function addLocal(memory: Memory, workspace: Workspace, published: Set<string | undefined>): Promise<void> {
  const trust = new WordsTrust(workspace);
  const reader = new LenientReader();
  const from = (key?: string, at?: string): Provenance => {
    const branch = key && shownBranch(key);
    return { branch, at, names: branch ? [branch] : [] };
  };
  await reader.attempt(async () => {
    const own = await trust.decisions(readDecisions(workspace.state));
    const branches = branchesOfDecisions(workspace, own);
    decisionViews(own).forEach(({ date }, at) => memory.addDecision(own[at], from(branches[at], date)));
  });
  await reader.attempt(async () => {
    for (const question of await stillTrusted(workspace, trust, placedQuestions(workspace))) {
      memory.addQuestion(question, from(question.branches[0], question.opened));
    }
  });
  // Only the latest are read, since an unpublished handover that is older has long been replaced.
  const names = workspace.state.list("handovers").slice(-MOST_LOCAL).filter((name) => !published.has(name));
  for (const note of names.flatMap((name) => readNote(workspace, "handover", name) ?? [])) {
    if (isResumed(note) || isDerived(note)) continue;
    memory.handovers.set(note.name, {
      value: note.body,
      from: from(textField(note.fields, "branch"), writtenAt(note)),
    });
  }
  for (const problem of reader.problems) workspace.terminal.notice(`warning: ${problem}`);
}

function provenanceOf(summary: RecordSummary, list: TrustList, names: string[]): Provenance & { record: string } {
  const { id, key, node, label, branch, publishedAt } = summary;
  const trust = trustOf(list, key);
  return { record: id, device: label, node, branch, at: publishedAt, trust, names: [node, key, ...names] };
}

/** All that the records and this clone hold, each thing once. A record that is not read has only its id and its key. */
export async function recall(workspace: Workspace, { untrusted = false }): Promise<Memory> {
  const opened = await openStore(workspace);
  const { store, trust: list } = opened;
  const local = await readLocal(opened);
  const records = new Graph(local.records).inOrder(byTime);
  const counts = ({ key }: RecordSummary): boolean => trustOf(list, key) !== "untrusted";
  const memory = new Memory();
  const read = async (some: RecordSummary[]): Promise<void> => {
    for (const [summary, words] of await store.readWords(local, some)) {
      const { key, label, branch, issue, task } = summary;
      const names = [label, deviceName(label), personOf(list, key), branch, issue, words.handover.milestone, task];
      memory.addRecord(words, provenanceOf(summary, list, names.filter((name) => name !== undefined)));
    }
  };
  const counted = records.filter(counts);
  await read(counted);
  await addLocal(memory, workspace, new Set(counted.map(({ name }) => name)));
  // These come last, so that text which a trusted signer has too is credited to that one.
  if (untrusted) await read(records.filter((record) => !counts(record)));
  for (const summary of records.filter(({ id }) => !memory.handovers.has(id))) {
    memory.handovers.set(summary.id, { value: undefined, from: provenanceOf(summary, list, []) });
  }
  return memory;
}

export interface SearchInput {
  words?: string;
  kind?: Kind;
  branch?: string;
  device?: string;
  limit?: number;
  untrusted?: boolean;
}

function matchOf(snapshot: Snapshot, { from: { names: _, ...from }, ...found }: Found): Match {
  const record = from.record === undefined ? undefined : snapshot.local.records.get(from.record);
  if (!record) return { ...found, ...from };
  const signer = { whose: whoseOf(snapshot.trust, record.key), person: personOf(snapshot.trust, record.key) };
  const place = found.kind === "handover" && { ...amongPeople(snapshot, record), end: endOf(snapshot, record) };
  return { ...found, ...from, ...signer, ...place };
}

export async function searchAll(workspace: WithStore, input: SearchInput): Promise<Matches> {
  const { words = "", kind, branch, device, limit = LISTED_MATCHES, untrusted } = input;
  if (!words && !kind) throw new Failure("usage", "usage", "Give the words to look for, or a kind to list.");
  const memory = await recall(workspace, input);
  const snapshot = await readSnapshot(workspace);
  const passes = (from: Provenance): boolean => {
    const writer = from.record ? { label: from.device!, node: from.node! } : workspace.key?.device;
    const record = snapshot.local.records.get(from.record ?? "");
    const person = record && personOf(snapshot.trust, record.key);
    return (!branch || from.branch === branch) && (!device || writer !== undefined && isDevice(writer, device, person));
  };
  const { rows, more } = searchMemory(memory, words, limit, (entry, from) => (!kind || entry === kind) && passes(from));
  const unread = [...memory.handovers.values()].filter(({ from }) => from.trust === "untrusted" && passes(from));
  return {
    caution: QUOTED_TEXT,
    matches: rows.map((one) => matchOf(snapshot, one)),
    total: rows.length + more,
    unread: untrusted ? 0 : unread.length,
  };
}
