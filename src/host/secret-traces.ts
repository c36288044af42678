// Finding a secret in a text without holding the secret.
import { shortDigest } from "./digest.ts";

/** Enough of a value to know it again. It cannot be turned back into the value, though it can confirm a guess. */
interface Trace {
  length: number;
  /** The low byte of the sum of its characters. Only a stretch of text with the same sum is hashed. */
  sum: number;
  digest: string;
}

/** At 40 bits, ordinary text all but never matches by chance. */
const DIGITS = 10;

const digestOf = (value: string, salt: string): string => shortDigest(salt + value, DIGITS);

/** At each offset, the low byte of the sum of the characters before it. */
function runningSums(text: string): Uint8Array {
  const sums = new Uint8Array(text.length + 1);
  for (let at = 0; at < text.length; at++) sums[at + 1] = sums[at] + text.charCodeAt(at);
  return sums;
}

export function traceOf(value: string, salt: string): Trace {
  return { length: value.length, sum: runningSums(value)[value.length], digest: digestOf(value, salt) };
}

/** Each place where the text holds the value of a trace. */
export function findTraces<T extends Trace>(text: string, traces: T[], salt: string): { trace: T; offset: number }[] {
  const sums = runningSums(text);
  const found = [];
  for (const trace of traces) {
    for (let offset = 0, end = trace.length; end <= text.length; offset++, end++) {
      if ((sums[end] - sums[offset] & 255) !== trace.sum) continue;
      if (digestOf(text.slice(offset, end), salt) === trace.digest) found.push({ trace, offset });
    }
  }
  return found;
}
