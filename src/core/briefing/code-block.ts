// What a briefing says of code that was carried and that nobody has taken.
import { describeAmount } from "../carry/limits.ts";
import { deviceName } from "../device-name.ts";
import { firstOf, short } from "../text.ts";
import type { WaitingCode } from "./facts.ts";
import * as say from "./phrases.ts";

const MOST_NAMED = 3;

export function codeLines(waiting: WaitingCode[], { command, full }: say.Depth): string[] {
  const lines = waiting.map((code) => {
    const about = `${describeAmount(code)}${code.branch ? ` on ${say.cited(code.branch)}` : ""}`;
    if (code.carried_here) return `Code carried from here (${about}) is not known to have been taken yet.`;
    const take = `${command} arrive --take${code.is_default ? "" : ` --record ${short(code.record)}`}`;
    return `Code from device ${
      say.cited(deviceName(code.device), 64)
    } is waiting, and is not in this checkout: ${about}. \`${take}\` brings it.`;
  });
  return full ? lines : firstOf(lines, MOST_NAMED);
}
