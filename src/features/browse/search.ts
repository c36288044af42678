// Looks through every record whose signer counts, and through what this clone has not published yet.
import { deviceName } from "../../core/device-name.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { Memory, type Provenance, searchMemory } from "../../core/memory.ts";
import { byTime } from "../../core/record/summary.ts";
import type { Matches } from "../../core/search.ts";
import { decisionViews } from "../../core/state/decision-views.ts";
import { textField } from "../../core/state/fields.ts";
import { QUOTED_TEXT, trustOf } from "../../core/trust.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { branchesOfDecisions, readDecisions } from "../../workspace/state/decisions.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { isDerived, isResumed, readNote, writtenAt } from "../../workspace/state/notes.ts";
import { placedQuestions } from "../../workspace/state/questions.ts";
import { openStore } from "../../workspace/store/open.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { shownBranch, type Workspace } from "../../workspace/workspace.ts";
import { stillTrusted } from "../questions/questions.ts";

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

/** All that the records and this clone hold, each thing once. */
export async function recall(workspace: Workspace, { untrusted = false }): Promise<Memory> {
  const { store, trust: list } = await openStore(workspace);
  const local = await store.at(STORE_REF);
  const records = new Graph(local.records).inOrder(byTime).filter(({ key }) =>
    untrusted || trustOf(list, key) !== "untrusted"
  );
  const memory = new Memory();
  await store.readEach(local, records, ({ record }, { id, key, node, label, branch, publishedAt, issue, task }) => {
    const names = [label, deviceName(label), node, branch, issue, record.handover.milestone, task]
      .filter((name) => name !== undefined);
    memory.addRecord(record, {
      record: id,
      device: label,
      branch,
      at: publishedAt,
      trust: trustOf(list, key),
      names,
    });
  });
  await addLocal(memory, workspace, new Set(records.map(({ name }) => name)));
  return memory;
}

export async function searchAll(
  workspace: Workspace,
  input: { words: string; limit?: number; untrusted?: boolean },
): Promise<Matches> {
  return {
    caution: QUOTED_TEXT,
    ...searchMemory(await recall(workspace, input), input.words, input.limit ?? LISTED_MATCHES),
  };
}
