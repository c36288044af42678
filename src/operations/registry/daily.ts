import type { Registry } from "./index.ts";

export const daily = {
  "leave": () => import("../daily/leave.ts"),
  "arrive": () => import("../daily/arrive.ts"),
  "init": () => import("../daily/init.ts"),
} satisfies Registry;
