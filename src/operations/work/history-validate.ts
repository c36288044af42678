import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { count, lines } from "../../core/text.ts";
import { minutesSince } from "../../core/time.ts";
import { ledgerLines } from "../../host/state/ledger-archive.ts";
import type { LedgerEntry } from "../../host/state/ledger.ts";
import { defineOperation } from "../operation.ts";

function problemOf(entry: LedgerEntry | undefined, now: Date): string | undefined {
  if (!entry) return "is torn, or is no JSON object with an event";
  return typeof entry.ts === "string" && minutesSince(entry.ts, now) !== undefined ? undefined : "has no valid ts";
}

export default defineOperation({
  command: "history --validate",
  summary: "Check that every line of the ledger and its archives can be read",
  example: "majordomus history --validate",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({
    ok: v.boolean(),
    lines: v.number(),
    faults: v.array(v.object({ path: v.string(), line: v.number(), problem: v.string() })),
  }),
  async run(_, env) {
    const faults = [];
    let total = 0;
    for (const { path, line, entry } of ledgerLines((await env.checkout()).state)) {
      const problem = problemOf(entry, env.now());
      if (problem) faults.push({ path, line, problem });
      total++;
    }
    return { ok: faults.length === 0, lines: total, faults: faults.reverse() };
  },
  exit: ({ ok }) => ok ? EXIT.done : EXIT.declined,
  text: ({ ok, lines: total, faults }) =>
    ok ? `The ledger is valid: ${count(total, "line")}.` : lines(
      faults.map(({ path, line, problem }) => `${path}: line ${line} ${problem}.`),
      `Damaged: ${faults.length} of ${count(total, "line")}. Other commands go on without them; mend or remove them.`,
    ),
});
