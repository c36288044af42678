import type { Registry } from "./index.ts";

export const work = {
  "start": () => import("../work/start.ts"),
  "handover": () => import("../work/handover.ts"),
  "checkpoint": () => import("../work/checkpoint.ts"),
  "checkpoint --show": () => import("../work/checkpoint-show.ts"),
  "checkpoint --list": () => import("../work/checkpoint-list.ts"),
  "decision add": () => import("../work/decision-add.ts"),
  "decision list": () => import("../work/decision-list.ts"),
  "decision show": () => import("../work/decision-show.ts"),
  "question add": () => import("../work/question-add.ts"),
  "question resolve": () => import("../work/question-resolve.ts"),
  "question list": () => import("../work/question-list.ts"),
  "finish": () => import("../work/finish.ts"),
  "finish --check": () => import("../work/finish-check.ts"),
  "history": () => import("../work/history.ts"),
  "history --validate": () => import("../work/history-validate.ts"),
  "history --rotate": () => import("../work/history-rotate.ts"),
} satisfies Registry;
