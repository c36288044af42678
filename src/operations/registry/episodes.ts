import type { Registry } from "./index.ts";

export const episodes = {} satisfies Registry;
