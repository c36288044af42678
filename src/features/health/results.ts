// What `doctor` and `capture status` report.
import * as v from "valibot";
import type { Paint } from "../../core/text.ts";
import { AgentStatus } from "../setup/agent-status.ts";

export const Finding = v.object({
  status: v.picklist(["ok", "warning", "fault"]),
  check: v.string(),
  message: v.string(),
});
export type Finding = v.InferOutput<typeof Finding>;

export const CaptureStatus = v.object({
  agents: v.array(AgentStatus),
  findings: v.array(Finding),
  auto_sync: v.boolean(),
  ask_before_full: v.boolean(),
});
export type CaptureStatus = v.InferOutput<typeof CaptureStatus>;

const COLOURS = { ok: "green", warning: "yellow", fault: "red" } as const;

export const statusColumn = ({ status }: Finding, paint: Paint): string => paint(COLOURS[status], status.padEnd(7));
