// Reads usage figures from the end of an agent's transcript. None of its text leaves this file.
import { readTail } from "../host/files.ts";
import type { Variables } from "../host/git/variables.ts";
import type { Delivery, Fill, Gauge } from "./provider.ts";

/** The last figure is nearly always in the first; one large tool result can push it into the second. */
const TAIL_BYTES = [64 * 1024, 4 * 1024 * 1024];

function lastFill(text: string, gauge: Gauge): Fill | null | undefined {
  for (const line of text.split("\n").reverse()) {
    if (!gauge.marks.some((mark) => line.includes(mark))) continue;
    try {
      const fill = gauge.read(JSON.parse(line));
      if (fill !== undefined) return fill;
    } catch {
      // The first row is cut, and the last may be half written.
    }
  }
  return undefined;
}

/** Undefined when the fill is unknown, for whatever reason: transcripts are no agent's stable interface. */
export function readFill(path: string, gauge: Gauge): Fill | undefined {
  try {
    for (const mostBytes of TAIL_BYTES) {
      const { text, isWhole } = readTail(path, mostBytes);
      const fill = lastFill(text, gauge);
      if (fill !== undefined || isWhole) return fill ?? undefined;
    }
  } catch {
    // Not written yet, or not ours to read.
  }
  return undefined;
}

/** The tokens in use, and how many the agent will use before it compacts. `window` is the one that settings name. */
export function readUsage(
  { transcript = "", stated }: Delivery,
  gauge: Gauge,
  { top, variables, window }: { top: string; variables: Variables; window?: number },
): { used: number; usable: number } | undefined {
  const fill = stated?.used ? { window: 0, ...stated, used: stated.used } : transcript && readFill(transcript, gauge);
  if (!fill) return undefined;
  const whole = window
    || (gauge.windowOf?.(fill, { transcript, top, variables, stated: stated?.window }) ?? fill.window);
  return whole > 0 ? { used: fill.used, usable: whole * (gauge.usable ?? 1) } : undefined;
}
