import * as v from "valibot";
import { CaptureStatus } from "../../core/results/health.ts";
import { lines } from "../../core/text.ts";
import { statusColumn } from "../../core/wording/setup.ts";
import { captureStatus } from "../../workflows/health/check-hooks.ts";
import { defineOperation } from "../operation.ts";

const onOff = (on: boolean): string => on ? "on" : "off";

export default defineOperation({
  command: "capture status",
  summary: "Show which agents have hooks here, and whether they have run",
  example: "majordomus capture status",
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({}),
  output: CaptureStatus,
  run: (_, env) => captureStatus(env),
  text: ({ findings, auto_sync, ask_before_full }, paint) =>
    lines(
      findings.map((finding) => `${statusColumn(finding, paint)}  ${finding.message}`),
      "",
      `Automatic sync is ${onOff(auto_sync)}. Asking for a handover before the window fills is ${
        onOff(ask_before_full)
      }.`,
    ),
});
