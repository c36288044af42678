import type { Registry } from "./index.ts";

export const capture = {
  "capture session": () => import("../capture/session.ts"),
} satisfies Registry;
