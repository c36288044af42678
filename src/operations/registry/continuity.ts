import type { Registry } from "./index.ts";

export const continuity = {} satisfies Registry;
