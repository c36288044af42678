// What a briefing or a turn says of the fetch and the automatic resume at a start.
import type { Arrival, WaitingWork } from "../plan/auto-resume.ts";
import { short } from "../text.ts";
import { describeAge, minutesSince } from "../time.ts";
import { brief, cited, citedDevice, type Opening, passage } from "./phrases.ts";

export const STILL_FETCHING: Opening = {
  lines: ["The remote is slow, so newer work may be on its way. The fetch goes on, and a later turn gives its result."],
};

const REASONS: Record<Exclude<WaitingWork["why"], "untrusted">, string> = {
  source: "This checkout does not hold its code. Tell the user. This takes it up:",
  several: "Other work waits beside it. Ask the user whether this is the one. If so, this takes it up:",
  own_handover: "A handover was written here meanwhile. Ask the user which to go on with. This takes up the other:",
  unvouched:
    "That device is neither paired nor on the default branch's trust list. If the user knows it, this takes it up:",
};

function describeHeld(held: WaitingWork, command: string, now: Date): string[] {
  const { record, why, device = "", branch, published_at, objective = "", blocker = "" } = held;
  if (why === "untrusted") {
    return [
      `Work from a device that is not trusted here is waiting (${short(record)}), and was not resumed. Tell the user: `
      + "if the device is theirs, they run `majordomus pair` on it and paste what it prints on this machine.",
    ];
  }
  const age = describeAge(minutesSince(published_at, now));
  const about = `${branch ? ` on ${cited(branch)}` : ""} (${short(record)}, ${age})`;
  return [
    `Work from device ${citedDevice(device)} is waiting${about}, and was not resumed. ${REASONS[why]}`,
    ...(held.actions ?? []).map((action) => `  ${action.replace("majordomus ", `${command} `)}`),
    ...passage("In the way:", brief(blocker, 300)),
    ...passage("Its Objective:", brief(objective)),
  ];
}

export function describeArrival({ held, failure }: Arrival, command: string, now: Date): Opening {
  if (held) return { lines: describeHeld(held, command, now), record: held.record };
  const title = `Looking for work from other devices failed (\`${command} arrive\` tries again):`;
  return { lines: passage(title, brief(failure ?? "", 400)) };
}

/** For a session whose briefing could not wait. `briefing` is a fresh one, when work was resumed after all. */
export function describeLateArrival(arrival: Arrival, command: string, now: Date, briefing?: string): string {
  const ended = "The fetch that began with this session has ended";
  if (briefing) {
    return `${ended}, and work from elsewhere was resumed. Tell the user. This replaces the first briefing:\n${briefing}`;
  }
  const { lines } = describeArrival(arrival, command, now);
  if (lines.length > 0) return [`${ended}.`, ...lines].join("\n");
  return arrival.unreachable
    ? `${ended}: ${cited(arrival.unreachable)} could not be reached. \`${command} arrive\` tries again.`
    : `${ended}, with nothing to resume.`;
}
