// What admitted records say, read in bulk for lists and searches. Nothing is resumed from these.
import { type ContinuityRecord, recordPath } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { clip } from "../../core/text.ts";
import { readRuns } from "../../host/admission/blobs.ts";
import type { Git } from "../../host/git/git.ts";
import type { Contents } from "../../host/store/store.ts";

const LISTED_CHARACTERS = 240;
const LEAD_CHARACTERS = 30;

/** What `pick` finds in each record. One in which it finds nothing is left out. */
export async function readTexts(
  git: Git,
  { files }: Contents,
  records: RecordSummary[],
  pick: (record: ContinuityRecord) => string | undefined,
): Promise<Map<RecordSummary, string>> {
  const found = new Map<RecordSummary, string>();
  const decoder = new TextDecoder();
  let at = 0;
  for await (const run of readRuns(git, records.map(({ id }) => files.get(recordPath(id))!))) {
    for (const bytes of run) {
      const text = pick(JSON.parse(decoder.decode(bytes)).record);
      if (text) found.set(records[at], clip(text, LISTED_CHARACTERS));
      at++;
    }
  }
  return found;
}

/** Finds `words` as typed, in any case and across line breaks, and gives the passage around them. */
export function passageWith(words: string): (record: ContinuityRecord) => string | undefined {
  const pattern = new RegExp(words.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "iu");
  return ({ handover, task, decisions = [] }) => {
    for (const text of [handover.body, task?.title ?? "", ...decisions.flatMap(({ title, text }) => [title, text])]) {
      const match = pattern.exec(text);
      if (!match) continue;
      const lead = text.slice(0, match.index).split("\n").at(-1)!;
      const start = lead.length > LEAD_CHARACTERS ? `…${lead.slice(-LEAD_CHARACTERS).replace(/^\S*\s/, "")}` : lead;
      return start + match[0] + text.slice(match.index + match[0].length).split("\n")[0];
    }
  };
}
