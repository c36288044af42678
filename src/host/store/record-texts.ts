// What admitted records say, read in bulk for lists and searches. Nothing is resumed from these.
import type { RecordContent } from "../../core/codec/content.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { clip } from "../../core/text.ts";
import type { Contents, Store } from "./store.ts";

const LISTED_CHARACTERS = 240;
const LEAD_CHARACTERS = 30;

/** What `pick` finds in each record. One in which it finds nothing is left out. */
export async function readTexts(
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
export function passageWith(words: string): (record: RecordContent) => string | undefined {
  const pattern = new RegExp(words.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "iu");
  return ({ handover, task, decisions, questions }) => {
    const ofQuestions = questions.flatMap(({ text, answer = "" }) => [text, answer]);
    for (const text of [
      handover.body,
      task?.title ?? "",
      ...decisions.flatMap(({ title, text }) => [title, text]),
      ...ofQuestions,
    ]) {
      const match = pattern.exec(text);
      if (!match) continue;
      const lead = text.slice(0, match.index).split("\n").at(-1)!;
      const start = lead.length > LEAD_CHARACTERS ? `…${lead.slice(-LEAD_CHARACTERS).replace(/^\S*\s/, "")}` : lead;
      return start + match[0] + text.slice(match.index + match[0].length).split("\n")[0];
    }
  };
}
