import type { Registry } from "./index.ts";

export const capture = {} satisfies Registry;
