// What a briefing or a later turn says of the fetch at a start, and of work that has arrived since.
import type { Arrival } from "../plan/auto-resume.ts";
import { besides } from "../standing/overview.ts";
import type { Standing } from "../standing/standing.ts";
import { count, firstOf, lines, short } from "../text.ts";
import { brief, cited, citedDevice, type Opening, passage, withCommand } from "./phrases.ts";
import { describeWaiting, listWaiting, mayRepeatWords } from "./waiting-work.ts";

export const STILL_FETCHING: Opening = {
  lines: ["The remote is slow, so newer work may be on its way. The fetch goes on, and a later turn gives its result."],
};

const tryAgain = (command: string): string[] => withCommand("To try again:", `${command} arrive`);

function describeTaken({ device, changed, changed_total, moved_to, backups }: NonNullable<Arrival["taken"]>): string[] {
  const moved = moved_to ? ` The branch moved to ${short(moved_to)}.` : "";
  const took = `The code from device ${citedDevice(device)} was put into this checkout just now.${moved}`;
  const files = firstOf(changed.map((path) => brief(path, 80)), changed.length, changed_total).join(", ");
  return [
    ...changed_total > 0 ? passage(`${took} It changed ${count(changed_total, "file")}:`, files) : [took],
    ...backups.length > 0 ? [`The earlier state of this work is kept in ${backups.join(" and ")}.`] : [],
  ];
}

export function describeArrival({ held, failure, taken, is_busy }: Arrival, command: string): Opening {
  const why = passage("Looking for work from other devices failed:", brief(failure ?? "", 400));
  return {
    lines: [
      ...taken ? describeTaken(taken) : [],
      ...is_busy ? ["The code was not taken by itself, because an agent was already at work in this checkout."] : [],
      ...failure ? [...why, ...tryAgain(command)] : [],
    ],
    held,
  };
}

const ENDED = "The fetch that began with this session has ended";

/** For a session whose briefing could not wait, when work was resumed after all. */
export const describeLateResume = (briefing: string): string =>
  `${ENDED}, and work from elsewhere was resumed. Tell the user. This replaces the first briefing:\n${briefing}`;

export const describeResumeByOther = (briefing: string): string =>
  "Another session has brought newer work into this checkout, so read a file again before you edit it. Tell the user. "
  + `This replaces the earlier briefing:\n${briefing}`;

/** For a session whose briefing could not wait, when nothing was resumed. `waiting` is all the work that waits now. */
export function describeLateArrival(arrival: Arrival, waiting: Standing[], command: string): string {
  const opening = describeArrival(arrival, command);
  const work = waiting.find(({ record }) => record === arrival.held?.record);
  if (work) {
    const objective = mayRepeatWords(work, opening) ? brief(work.objective ?? "") : "";
    const rows = describeWaiting(work, { others: besides(work, waiting), opening });
    return lines(`${ENDED}, and nothing was resumed.`, rows, passage("Its Objective:", objective));
  }
  if (arrival.failure) return lines(`${ENDED}.`, opening.lines);
  return arrival.unreachable
    ? lines(`${ENDED}: ${cited(arrival.unreachable)} could not be reached.`, tryAgain(command))
    : `${ENDED}, and nothing was resumed.`;
}

const ARRIVED = "Work has arrived since the briefing, and nothing was resumed.";

/** For when local state is damaged, so that it cannot be told how the work stands. */
export const describeUnjudgedNews = (command: string): string =>
  lines(withCommand(`${ARRIVED} Tell the user. This says more:`, `${command} status`));

const MOST_NAMED = 4;

const GONE_ON = "This session's work has gone on elsewhere since the briefing, and what is here is out of date.";

/**
 * `arrived` has the likeliest first, and `more` counts the rest. `continuedBy` is the record in which this branch's work
 * has gone on. The session is at work, so it has to ask.
 */
export function describeNews(arrived: Standing[], more: number, opening?: Opening, continuedBy?: string): string {
  const [first] = arrived;
  const others = besides(first, arrived);
  const rest = listWaiting(others, MOST_NAMED, more, opening);
  return lines(
    first.record === continuedBy ? GONE_ON : ARRIVED,
    describeWaiting(first, { others, hasOwnWords: true }),
    rest.length > 0 && ["Also waiting:", ...rest],
  );
}
