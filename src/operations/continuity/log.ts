import * as v from "valibot";
import { Log } from "../../core/results/log.ts";
import { logText } from "../../core/wording/log.ts";
import { readLog } from "../../workflows/browse/read-log.ts";
import { LOG_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity log",
  summary: "Draw the lines of work in the local store, latest first, with a column for each device",
  details: "Each row ends with the record's Next Action, or with the passage that --grep found. "
    + "A diverged line shows its heads and where they part, however old they are.",
  example: "majordomus continuity log --device laptop --grep 'rate limit'",
  kind: "query",
  input: v.strictObject(LOG_INPUT),
  positional: ["record"],
  output: Log,
  run: (input, env) => readLog(env, input),
  text: logText,
});
