import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { count, lines } from "../../core/text.ts";
import { validateHistory } from "../../workflows/browse/history.ts";
import { defineOperation } from "../operation.ts";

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
  run: (_, env) => validateHistory(env),
  exit: ({ ok }) => ok ? EXIT.done : EXIT.declined,
  text: ({ ok, lines: total, faults }) =>
    ok ? `The ledger is valid: ${count(total, "line")}.` : lines(
      faults.map(({ path, line, problem }) => `${path}: line ${line} ${problem}.`),
      `Damaged: ${faults.length} of ${count(total, "line")}. Other commands go on without them; mend or remove them.`,
    ),
});
