// What `doctor`, `watch` and `capture status` report.
import * as v from "valibot";

export const Finding = v.object({
  status: v.picklist(["ok", "warning", "fault"]),
  check: v.string(),
  message: v.string(),
});
export type Finding = v.InferOutput<typeof Finding>;

const maybe = v.optional(v.string());

export const AgentStatus = v.object({
  provider: v.string(),
  /** `configured` means that the hooks are there but no event has ever come. */
  state: v.picklist(["not_installed", "unreadable", "incomplete", "configured", "observed"]),
  /** The files that hold hooks of ours. */
  files: v.array(v.string()),
  /** The agent's names for the events that have none. */
  missing: v.array(v.string()),
  mcp: v.boolean(),
  /** Why a file could not be read. */
  problem: maybe,
  last_event: v.optional(v.object({ event: v.string(), at: maybe, failure: maybe })),
});
export type AgentStatus = v.InferOutput<typeof AgentStatus>;

export const Drift = v.object({ code: v.string(), message: v.string() });
export type Drift = v.InferOutput<typeof Drift>;

export const CaptureStatus = v.object({
  agents: v.array(AgentStatus),
  findings: v.array(Finding),
  auto_sync: v.boolean(),
  ask_before_full: v.boolean(),
});
export type CaptureStatus = v.InferOutput<typeof CaptureStatus>;
