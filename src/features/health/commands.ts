// The commands that look for faults and drift.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { lines, oneLine, type Paint } from "../../core/text.ts";
import { inCheckout } from "../../workspace/open.ts";
import { defineOperation } from "../operation.ts";
import { Finding } from "./checks.ts";
import { checkHealth } from "./doctor.ts";
import { CaptureStatus, captureStatus } from "./hook-checks.ts";
import { Drift, findDrift } from "./watch.ts";

const COLOURS = { ok: "green", warning: "yellow", fault: "red" } as const;

const statusColumn = ({ status }: Finding, paint: Paint): string => paint(COLOURS[status], status.padEnd(7));

export const doctorCommand = defineOperation({
  command: "doctor",
  summary: "Check the settings, the local state, the key and the store, and that agents' events leave their records",
  details: "It writes nothing and uses no network. It exits 10 on a fault; a warning does not fail it.",
  example: "majordomus doctor",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ healthy: v.boolean(), findings: v.array(Finding) }),
  run: inCheckout(checkHealth),
  exit: ({ healthy }) => healthy ? EXIT.done : EXIT.declined,
  text({ findings }, paint) {
    const width = Math.max(...findings.map(({ check }) => check.length));
    return lines(
      findings.map((finding) =>
        `${statusColumn(finding, paint)}  ${finding.check.padEnd(width)}  ${oneLine(finding.message)}`
      ),
    );
  },
});

export const watchCommand = defineOperation({
  command: "watch",
  summary: "Report drift between the task, the records and git",
  details: "It looks once, writes nothing, and exits 11 when anything has drifted.",
  example: "majordomus watch",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ drift: v.array(Drift) }),
  run: inCheckout(findDrift),
  exit: ({ drift }) => drift.length > 0 ? EXIT.drift : EXIT.done,
  text: ({ drift }, paint) =>
    lines(drift.map(({ code, message }) => `${paint("yellow", code)}: ${oneLine(message)}`)) || "Nothing has drifted.",
});

const onOff = (on: boolean): string => on ? "on" : "off";

export const captureStatusCommand = defineOperation({
  command: "capture status",
  summary: "Show which agents have hooks here, and whether they have run",
  example: "majordomus capture status",
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({}),
  output: CaptureStatus,
  run: inCheckout(captureStatus),
  text: ({ findings, auto_sync, ask_before_full }, paint) =>
    lines(
      findings.map((finding) => `${statusColumn(finding, paint)}  ${finding.message}`),
      "",
      `Automatic sync is ${onOff(auto_sync)}. `
        + `Asking for a handover before the window fills is ${onOff(ask_before_full)}.`,
    ),
});
