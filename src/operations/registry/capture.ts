import type { Registry } from "./index.ts";

export const capture = {
  "capture install": () => import("../capture/install.ts"),
  "capture uninstall": () => import("../capture/uninstall.ts"),
  "capture status": () => import("../capture/status.ts"),
  "capture session": () => import("../capture/session.ts"),
} satisfies Registry;
