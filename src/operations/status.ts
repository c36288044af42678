import * as v from "valibot";
import { Status } from "../core/results/status.ts";
import { statusText } from "../core/wording/status.ts";
import { readStatus } from "../workflows/browse/status.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "status",
  summary: "Show where the work stands: the Next Action, what is waiting, and what has not been sent",
  details: "It uses no network, so it knows other machines as of the last sync.",
  example: "majordomus status",
  kind: "query",
  input: v.strictObject({}),
  output: Status,
  run: (_, env) => readStatus(env),
  text: statusText,
});
