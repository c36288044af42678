import type { Registry } from "./index.ts";

export const views = {} satisfies Registry;
