// What the commands that edit a shared settings file have in common.
import * as v from "valibot";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { STORE_REF, tipOf } from "../../host/store/refs.ts";
import { openClone } from "../continuity/clone.ts";
import { refreshStanding } from "../continuity/saving.ts";
import { described } from "../operation.ts";

export const PublicKey = described(
  v.pipe(v.string(), v.trim(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/, "must be a public key of 64 hex digits")),
  "The public key, as majordomus continuity device prints it",
  "KEY",
);

/** The file that holds the change, and whether this command had to write it. */
export const Edited = { file: v.string(), changed: v.boolean() };

export function mergeAdvice(...edits: { file: string; changed: boolean }[]): string {
  const files = edits.filter(({ changed }) => changed).map(({ file }) => file).join(" and ");
  return files
    ? `It holds in this clone now. Commit ${files}: others get it once it is merged into the default branch.`
    : "No file needed to change.";
}

/** The next briefing must not offer what was trusted a moment ago, or miss what now is. */
export async function refreshOffers(env: Environment): Promise<void> {
  if (await tipOf(await env.repository(), STORE_REF)) await refreshStanding(await openClone(createEnvironment(env)));
}
