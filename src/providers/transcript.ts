// Reads usage figures from the end of an agent's transcript. None of its text leaves this file.
import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Variables } from "../host/git/variables.ts";
import type { Fill, Gauge } from "./provider.ts";

/** The last figure is nearly always in the first; one large tool result can push it into the second. */
const TAIL_BYTES = [64 * 1024, 4 * 1024 * 1024];

function tail(path: string, size: number, mostBytes: number): string {
  const bytes = Buffer.alloc(Math.min(size, mostBytes));
  const file = openSync(path, "r");
  try {
    return bytes.toString("utf8", 0, readSync(file, bytes, 0, bytes.length, size - bytes.length));
  } finally {
    closeSync(file);
  }
}

function lastFill(text: string, gauge: Gauge, variables: Variables): Fill | null | undefined {
  for (const line of text.split("\n").reverse()) {
    if (!gauge.marks.some((mark) => line.includes(mark))) continue;
    try {
      const fill = gauge.read(JSON.parse(line), variables);
      if (fill !== undefined) return fill;
    } catch {
      // The first row is cut, and the last may be half written.
    }
  }
  return undefined;
}

/** Undefined when the fill is unknown, for whatever reason: transcripts are no agent's stable interface. */
export function readFill(path: string, gauge: Gauge, variables: Variables): Fill | undefined {
  try {
    const stat = statSync(path);
    for (const mostBytes of stat.isFile() ? TAIL_BYTES : []) {
      const fill = lastFill(tail(path, stat.size, mostBytes), gauge, variables);
      if (fill !== undefined || stat.size <= mostBytes) return fill ?? undefined;
    }
  } catch {
    // Not written yet, or not ours to read.
  }
  return undefined;
}
