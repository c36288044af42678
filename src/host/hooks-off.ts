import type { Variables } from "./git/variables.ts";

/** `MAJORDOMUS_OFF=1` is for a script or a CI job whose agent should neither be briefed nor leave anything. */
export const areHooksOff = ({ MAJORDOMUS_OFF = "" }: Variables): boolean =>
  !/^(|0|false|no|off)$/i.test(MAJORDOMUS_OFF);
