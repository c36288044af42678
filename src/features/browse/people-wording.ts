// Whose a record is, and to whom it was handed, as `log`, `search`, `show` and the page all say it.
import { brief } from "../../core/briefing/phrases.ts";
import type { AmongPeople } from "./results.ts";

/** Undefined for a record that is this person's alone. */
export function describeAmongPeople({ handed, answer, theirs }: AmongPeople): string | undefined {
  if (!handed) return theirs ? "someone else's" : undefined;
  if (handed.to_me) return answer && answer !== "waiting" ? `handed to you: ${answer}` : "handed to you";
  return `handed to ${brief(handed.to ?? "a teammate", 24)}${answer ? `: ${answer}` : ""}`;
}

/** The answer to a hand-over says what has become of it, so that need not be said again. */
export const isToldByAnswer = (end: string | undefined, { answer }: AmongPeople): boolean =>
  end === "handed_on" && answer === "accepted" || end === "passed_over" && answer === "declined";
