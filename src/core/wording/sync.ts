// A publication and a sync as text for a person.
import type { Composed } from "../record/compose.ts";
import { BOUNDS } from "../record/format.ts";
import type { Left, Published } from "../results/publish.ts";
import { hasFailed, type Synced } from "../results/sync.ts";
import { clip, count, lines, oneLine, shellWord, short } from "../text.ts";
import { commandFor } from "./advice.ts";
import { describeAmount } from "./code-amount.ts";
import { codeThatStayed, describeKept } from "./code.ts";
import type { Paint } from "./paint.ts";
import { describeReaders } from "./private.ts";
import { diagnosticRows } from "./records.ts";

export function publishedSentence(published: Published): string {
  const { record, written, backups = [] } = published;
  const code = record.code ? `, with ${describeAmount(record.code)}` : "";
  const sentence = written
    ? `Published record ${short(record.id)}${record.parent ? `, continuing ${short(record.parent)}` : ""}${code}.`
    : `Already published as record ${short(record.id)}${code}.`;
  return lines(sentence, describeReaders(published), backups.map(describeKept));
}

/** What the sync did, with git's words when it failed, and what it found wrong. */
export function syncRows(synced: Synced, paint: Paint): string[] {
  const { remote, action, detail, fetched, published } = synced;
  const sentences: Partial<Record<Synced["action"], string>> = {
    no_remote: "There is no remote to sync with. Add one with git remote add, or name one with --remote.",
    unreachable: `Could not reach ${remote} [unreachable]:`,
    rejected: `${remote} did not take the records${fetched > 0 ? `, but gave ${fetched}` : ""} [rejected]:`,
  };
  return [
    sentences[action] ?? `Synced with ${remote}: ${count(fetched, "record")} fetched, ${published} sent.`,
    ...detail?.split("\n").map((line) => `  ${line}`) ?? [],
    ...diagnosticRows(synced.diagnostics.filter(({ code }) => code !== `continuity.${action}`), paint),
  ];
}

const NAMED_FILES = 3;

export function didNotTravel(left: Left, namedRemote?: string): string[] {
  const { publish, sync, unpushed_commits, uncommitted_files, code_remote, stayed } = left;
  const { branch } = publish.record;
  const hasCode = publish.code !== undefined;
  const push = code_remote && branch ? ` Run git push -u ${shellWord(code_remote)} HEAD.` : "";
  const files = uncommitted_files.slice(0, NAMED_FILES).map((path) => clip(oneLine(path), 60)).join(", ");
  const more = uncommitted_files.length > NAMED_FILES ? ", …" : "";
  return [
    hasFailed(sync)
    && `The handover itself. It is pending: run ${commandFor({ do: "sync", remote: namedRemote })} when you can.`,
    left.kept_back
    && "The handover itself. It has words that were not meant for this remote. One with its own Objective would go.",
    sync.action === "no_remote" && "The handover itself. With no remote, majordomus continuity export can carry it.",
    left.code_sent === false
    && (sync.action === "no_remote"
      ? "The code. That export carries it too."
      : "The code. It waits here, and the next sync sends it."),
    ...publish.code ? codeThatStayed(publish.code) : [],
    !hasCode && unpushed_commits > 0 && `${count(unpushed_commits, "unpushed commit")}.${push}`,
    !hasCode && files
    && `${count(uncommitted_files.length, "uncommitted file")} (${files}${more}). A record carries names, not content.`,
    !hasCode && (unpushed_commits > 0 || files) && "To send the code too, run majordomus leave --carry.",
    ...stayed,
  ].filter((line): line is string => !!line);
}

export function publicationNotices({ cut, leftOut }: Omit<Composed, "record">, isCompleted: boolean): string[] {
  return [
    ...cut > 0 ? [`The text of ${count(cut, "decision")} was cut at ${BOUNDS.decisionText} bytes.`] : [],
    ...leftOut > 0 ? [`The record has no room for the oldest ${count(leftOut, "decision")}.`] : [],
    ...isCompleted ? ["Its task is completed, so no other device will be offered it."] : [],
  ];
}
