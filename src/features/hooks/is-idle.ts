// Finds, with no git and little code, that the hook after a tool has nothing to do. In any doubt the whole hook runs.
import { isAbsolute } from "node:path";
import { providerNamed, sender } from "../../agents/index.ts";
import { readUsage } from "../../agents/transcript.ts";
import { fillLine } from "../../core/briefing/context-window.ts";
import { areHooksOff } from "../../host/environment.ts";
import type { Variables } from "../../host/git/variables.ts";
import { readIdle } from "../../host/session-places.ts";

export function isIdle(named: string, text: string, variables: Variables, now: number): boolean {
  if (areHooksOff(variables)) return true;
  try {
    const payload = JSON.parse(text);
    const provider = sender(providerNamed(named), payload);
    const delivery = provider.read(payload);
    const { moment, steps, session, folder, transcript } = delivery;
    if (moment !== "tool" || steps || delivery.said || !session || transcript && !isAbsolute(transcript)) return false;
    if (delivery.shellVariables) return false;
    const idle = readIdle(variables, `${provider.name} ${session}`, folder, now);
    if (!idle?.fill || !provider.gauge) return idle !== undefined;
    const usage = readUsage(delivery, provider.gauge, { top: idle.top, variables, window: idle.fill.window });
    return !usage || usage.used < fillLine(usage.usable, idle.fill);
  } catch {
    return false;
  }
}
