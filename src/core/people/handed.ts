// Work that one person hands to another: whom a record is for, and what they have answered.
import type { RecordSummary } from "../record/summary.ts";
import { isOwnDevice, type TrustList } from "../trust.ts";

export const ANSWERS = ["waiting", "accepted", "declined"] as const;
export type HandedAnswer = typeof ANSWERS[number];

/** The encrypted part of a record names a device by the start of its key, for lack of room. */
export const shortKey = (key: string): string => key.slice(0, 12);

type Handed = Pick<RecordSummary, "id" | "key" | "to">;

const isAmong = (key: string, { to = [] }: Handed): boolean => to.includes(shortKey(key));

export function isHandedToMe(trust: TrustList, record: Handed): boolean {
  const { ownKey = "", mine, unpaired } = trust;
  return !!record.to && !isOwnDevice(trust, record.key)
    && [ownKey, ...mine, ...unpaired].some((key) => isAmong(key, record));
}

export const isHandedByMe = (trust: TrustList, record: Handed): boolean =>
  !!record.to && isOwnDevice(trust, record.key);

/** The teammate to whom this person has handed the record. */
export const recipientOf = ({ teammates }: TrustList, record: Handed): string | undefined =>
  [...teammates].find(([key]) => isAmong(key, record))?.[1];

/** Whether `key` is a device of the person to whom the record was handed. */
export function isRecipient(trust: TrustList, record: Handed, key: string): boolean {
  if (isHandedToMe(trust, record)) return isOwnDevice(trust, key);
  return isAmong(key, record) || trust.teammates.has(key) && trust.teammates.get(key) === recipientOf(trust, record);
}

/** No clock orders two answers. Work that was declined can still be accepted, so accepting outranks. */
export function answerTo(trust: TrustList, record: Handed): HandedAnswer {
  const given = trust.answers.filter((one) => one.record === record.id && isRecipient(trust, record, one.by));
  if (given.length === 0) return "waiting";
  return given.some(({ kind }) => kind === "accepted") ? "accepted" : "declined";
}
