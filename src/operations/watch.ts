import * as v from "valibot";
import { EXIT } from "../core/failure.ts";
import { Drift } from "../core/results/health.ts";
import { lines, oneLine } from "../core/text.ts";
import { findDrift } from "../workflows/health/watch.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "watch",
  summary: "Report drift between the task, the records and git",
  details: "It looks once, writes nothing, and exits 11 when anything has drifted.",
  example: "majordomus watch",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ drift: v.array(Drift) }),
  run: (_, env) => findDrift(env),
  exit: ({ drift }) => drift.length > 0 ? EXIT.drift : EXIT.done,
  text: ({ drift }, paint) =>
    lines(drift.map(({ code, message }) => `${paint("yellow", code)}: ${oneLine(message)}`)) || "Nothing has drifted.",
});
