import type { Registry } from "./index.ts";

export const work = {} satisfies Registry;
