import type { Registry } from "./index.ts";

export const work = {
  "start": () => import("../work/start.ts"),
  "handover": () => import("../work/handover.ts"),
  "decision add": () => import("../work/decision-add.ts"),
} satisfies Registry;
