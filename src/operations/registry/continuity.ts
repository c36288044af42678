import type { Registry } from "./index.ts";

export const continuity = {
  "continuity status": () => import("../continuity/status.ts"),
  "continuity publish": () => import("../continuity/publish.ts"),
  "continuity sync": () => import("../continuity/sync.ts"),
  "continuity plan": () => import("../continuity/plan.ts"),
  "continuity resume": () => import("../continuity/resume.ts"),
  "continuity dismiss": () => import("../continuity/dismiss.ts"),
  "continuity records": () => import("../continuity/records.ts"),
  "continuity verify": () => import("../continuity/verify.ts"),
  "continuity device": () => import("../continuity/device.ts"),
  "continuity trust list": () => import("../trust/list.ts"),
  "continuity trust add": () => import("../trust/add.ts"),
  "continuity trust remove": () => import("../trust/remove.ts"),
  "continuity trust retire": () => import("../trust/retire.ts"),
  "continuity withdraw": () => import("../trust/withdraw.ts"),
  "continuity export": () => import("../continuity/export.ts"),
  "continuity import": () => import("../continuity/import.ts"),
  "continuity auto-sync": () => import("../autosync/auto-sync.ts"),
} satisfies Registry;
