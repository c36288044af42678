// Work that has to do with other people: theirs, what they have handed to this person, and what this person has handed
// to them. None of it is resumed unasked, and none is anybody's advice.
import { cited, citedDevice } from "../briefing/phrases.ts";
import { short } from "../text.ts";
import { describeAge, minutesSince } from "../time.ts";
import type { HandedOver, Overview, TheirWork } from "./standing.ts";
import type { Work } from "./work.ts";

export function theirView(work: Work, now: Date): TheirWork {
  const { record, device, person, branch, whose = "unchecked", task, objective, published_at } = work;
  const age_minutes = minutesSince(published_at, now);
  return { record, device, person, branch, age_minutes, whose, objective: task ?? objective };
}

/** An answer is news for a while. Work that waits for one is listed until it has it. */
const ANSWERED_MINUTES = 14 * 24 * 60;

export function handedOverViews(given: Work[], now: Date): HandedOver[] {
  return given.map((work) => ({ ...theirView(work, now), person: work.handed_to, answer: work.answer! }))
    .filter(({ answer, age_minutes = 0 }) => answer === "waiting" || age_minutes < ANSWERED_MINUTES);
}

/** The name that this person has given a teammate. One who has been removed since has none. */
export const personName = (person: string | undefined): string =>
  person === undefined ? "a teammate" : cited(person, 64);

const onBranch = (branch: string | undefined): string => branch === undefined ? "" : ` on ${cited(branch, 60)}`;

export const HOW_TO_TAKE_THEIRS = "arrive --record ID";

const MOST_NAMED = 2;

/** All that a briefing says of other people's work. It repeats none of their words, and leaves out what is history. */
export function describeTheirs({ theirs = [] }: Overview, staleMinutes: number, program: string): string[] {
  const fresh = theirs.filter(({ age_minutes = 0 }) => age_minutes < staleMinutes);
  const rows = fresh.slice(0, MOST_NAMED).map(({ record, person, device, branch, age_minutes }) => {
    const from = person === undefined ? `device ${citedDevice(device)}` : personName(person);
    return `- ${short(record)} (${describeAge(age_minutes)}), from ${from}${onBranch(branch)}`;
  });
  const how = `\`${program} status\` lists it. Only if the user asks for it: \`${program} ${HOW_TO_TAKE_THEIRS}\``;
  return rows.length > 0 ? [`Other people's work, which was not resumed. ${how}`, ...rows] : [];
}

const ANSWERED = { waiting: "and has no answer yet", accepted: "who accepted it", declined: "who declined it" };

/** A briefing tells only of this branch's. */
export function describeHandedOver({ handed_over = [] }: Overview, branch: string | undefined): string[] {
  return handed_over.filter((one) => one.branch === branch && one.answer !== "accepted").slice(0, 1)
    .map(({ person, answer }) => `This work was handed to ${personName(person)}, ${ANSWERED[answer]}.`);
}
