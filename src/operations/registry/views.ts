import type { Registry } from "./index.ts";

export const views = {
  "continuity log": () => import("../views/log.ts"),
  "continuity show": () => import("../views/show.ts"),
} satisfies Registry;
