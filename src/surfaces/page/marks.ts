// The small signs that say how old a record is, and what has become of it.
import { describePrivate } from "../../core/codec/content.ts";
import type { RecordView } from "../../core/record/view.ts";
import { oneLine } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import type { LogEntry, Status } from "./api.ts";
import { badge, type Child, element } from "./dom.ts";

export type Marked = RecordView & Partial<Pick<LogEntry, "end" | "freshness">>;

/** The offers that can be resumed, the likeliest first. */
export const waiting = ({ resumable }: Status): RecordView[] => resumable.filter(({ trust }) => trust !== "untrusted");

export const isWaiting = ({ id }: RecordView, status: Status): boolean =>
  status.resumable.some((offer) => offer.id === id && offer.trust !== "untrusted");

/** The last records of a line from trusted signers, the newest first. There are several when it was continued twice. */
export function lastRecords(line: string | undefined, { lines }: Status): RecordView[] {
  const heads = lines.find(({ id }) => id === line)?.heads ?? [];
  return heads.filter(({ trust }) => trust !== "untrusted").sort((a, b) =>
    b.published_at.localeCompare(a.published_at)
  );
}

export const isDiverged = (line: string | undefined, { lines }: Status): boolean =>
  lines.some(({ id, state }) => id === line && state === "diverged");

export const branchName = ({ branch }: RecordView): HTMLElement =>
  element("bdi", "branch", oneLine(branch ?? "no branch"));

export function age({ published_at, age_minutes, freshness }: Marked): HTMLElement {
  return element("time", { class: freshness, datetime: published_at, title: published_at }, describeAge(age_minutes));
}

export function badgesOf(record: Marked, status: Status): Child {
  const { id, trust, end, freshness, code, private_for } = record;
  return [
    trust === "untrusted" && badge("bad", "untrusted"),
    isWaiting(record, status) && badge("accent", "waiting"),
    id === status.position?.record && badge("good", "you are here"),
    end === "head" && freshness === "stale" && badge("warn", "stale"),
    private_for !== undefined && badge("plain", describePrivate(private_for)),
    code && badge("plain", "with code"),
    end === "completed" && badge("plain", "done"),
    end === "passed_over" && badge("plain", "passed over"),
  ];
}
