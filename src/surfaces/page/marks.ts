// The small signs that say how old a record is, and what has become of it.
import { describePrivate } from "../../core/codec/content.ts";
import { oneLine } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { describeAmongPeople, isToldByAnswer } from "../../features/browse/people-wording.ts";
import type { AmongPeople } from "../../features/browse/results.ts";
import { placeOf } from "./address.ts";
import type { LogEntry, Match, Shown, Status } from "./api.ts";
import { badge, type Child, element } from "./dom.ts";
import { phrase } from "./markdown.ts";

type Marked =
  & Pick<LogEntry, "id">
  & AmongPeople
  & Partial<Pick<LogEntry, "end" | "freshness" | "code" | "private_for" | "autosave">>;

const ENDINGS = {
  head: undefined,
  completed: "done",
  merged: "merged",
  handed_on: "accepted",
  passed_over: "passed over",
};

export const isWaiting = (id: string, { resumable }: Status): boolean =>
  resumable.some((offer) => offer.id === id && offer.trust !== "untrusted" && !offer.apart);

export const branchName = (branch = "no branch"): HTMLElement => element("bdi", "branch", oneLine(branch));

export function age({ published_at, age_minutes, freshness }: Shown["record"]): HTMLElement {
  return element("time", { class: freshness, datetime: published_at, title: published_at }, describeAge(age_minutes));
}

function peopleBadge(record: AmongPeople): Child {
  const { handed, answer } = record;
  const words = describeAmongPeople(record);
  const needsReader = answer === (handed?.to_me ? "waiting" : "declined");
  const tone = !needsReader ? "plain" : handed?.to_me ? "accent" : "warn";
  return words && element("span", `badge people ${tone}`, words);
}

export function badgesOf(record: Marked, status: Status): Child {
  const { id, end, freshness, code, private_for, autosave, answer } = record;
  const ending = end && !isToldByAnswer(end, record) && ENDINGS[end];
  return [
    // Beside a hand-over's answer, "waiting" would be read as that answer.
    isWaiting(id, status) && !answer && badge("accent", "waiting"),
    peopleBadge(record),
    id === status.position?.record && badge("good", "you are here"),
    end === "head" && freshness === "stale" && badge("warn", "stale"),
    private_for !== undefined && badge("plain", describePrivate(private_for)),
    autosave && badge("plain", "autosave"),
    code && badge("plain", "with code"),
    ending && badge("plain", ending),
  ];
}

/** Leads to the decision that supersedes another. One that is not published has no record to open, only a row. */
export function replacementNote(replacement: Match["superseded_by"]): Child {
  if (!replacement) return undefined;
  const { title, record, entry } = replacement;
  const href = record
    ? `#${placeOf(record, "decision", entry)}`
    : `/?${new URLSearchParams({ list: "decisions", words: title.replace(/…$/, "") })}`;
  return element("p", "replacement", "Superseded by ", element("a", { href, dir: "auto" }, phrase(title)));
}
