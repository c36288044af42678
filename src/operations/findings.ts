// What a health check reports, in `doctor` and in `capture status`.
import * as v from "valibot";
import type { Paint } from "./operation.ts";

export const Finding = v.object({
  status: v.picklist(["ok", "warning", "fault"]),
  check: v.string(),
  message: v.string(),
});
export type Finding = v.InferOutput<typeof Finding>;

const COLOURS = { ok: "green", warning: "yellow", fault: "red" } as const;

export const statusColumn = ({ status }: Finding, paint: Paint): string => paint(COLOURS[status], status.padEnd(7));
