import type { Registry } from "./index.ts";

export const daily = {} satisfies Registry;
