// What a person is told of a new record, and of what did not travel with it.
import { commandFor } from "../../core/advice.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { describeAmount } from "../../core/carry/limits.ts";
import type { Composed } from "../../core/codec/encode.ts";
import { deviceName } from "../../core/device-name.ts";
import type { Ground } from "../../core/privacy/decide.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { clip, count, lines, oneLine, shellWord, short } from "../../core/text.ts";
import { codeThatStayed, describeKept } from "../carry/wording.ts";
import { hasFailed } from "../sync/results.ts";
import type { Left, Published } from "./results.ts";

const BECAUSE: Record<Ground, string> = {
  required: "the repository requires that",
  auto_sync: "automatic sync is on",
  setting: "majordomus.private is set",
  private_work: "this clone has private work",
  automatic: "it went without a command",
  asked: "you passed --private, which makes this clone private",
  continues: "it continues private work",
};

/** Who can read a new record, and why. */
export function describeReaders({ readers, private_because, words_only }: Published): string {
  if (!readers) {
    return `It is not encrypted, ${
      words_only ? "because you passed --public" : "because this clone is not private"
    }. Anyone who can read the remote can read it.`;
  }
  const [own, ...others] = readers.map((name) => brief(deviceName(name), 40));
  const who = others.length > 0
    ? `It can be read by this device (${own}) and by ${others.join(", ")}.`
    : "So far only this device can read it. To add another, run majordomus pair there.";
  return `It is private, because ${BECAUSE[private_because!]}. ${who}`;
}

export function publishedSentence(published: Published): string {
  const { record, written, backups = [] } = published;
  const code = record.code ? `, with ${describeAmount(record.code)}` : "";
  const sentence = written
    ? `Published record ${short(record.id)}${record.parent ? `, continuing ${short(record.parent)}` : ""}${code}.`
    : `Already published as record ${short(record.id)}${code}.`;
  return lines(sentence, describeReaders(published), backups.map(describeKept));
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
