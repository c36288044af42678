import * as v from "valibot";
import { Log } from "../core/results/log.ts";
import { logText } from "../core/wording/log.ts";
import { readLog } from "../workflows/browse/read-log.ts";
import { LOG_INPUT } from "./inputs.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "log",
  summary: "Draw the handovers so far, latest first, with a column for each device",
  example: "majordomus log --branch main",
  kind: "query",
  input: v.strictObject(LOG_INPUT),
  positional: ["record"],
  output: Log,
  run: (input, env) => readLog(env, input),
  text: logText,
});
