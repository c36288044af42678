import type { Registry } from "./index.ts";

export const episodes = {
  "handover --resolve": () => import("../episode/handover-resolve.ts"),
  "handover --list": () => import("../episode/handover-list.ts"),
  "handover --derive": () => import("../episode/handover-derive.ts"),
  "checkpoint --derive": () => import("../episode/checkpoint-derive.ts"),
  "session start": () => import("../episode/session-start.ts"),
  "session status": () => import("../episode/session-status.ts"),
  "session close": () => import("../episode/session-close.ts"),
  "context": () => import("../episode/context.ts"),
  "doctor": () => import("../episode/doctor.ts"),
  "watch": () => import("../episode/watch.ts"),
  "preflight": () => import("../episode/preflight.ts"),
} satisfies Registry;
