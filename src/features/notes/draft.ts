// A handover typed in the editor. It stays in a draft file until it is saved, whatever goes wrong in between.
import { Failure } from "../../core/failure.ts";
import { TEMPLATE } from "../../core/handover/typed-text.ts";
import { plainLines } from "../../core/text.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import { edit } from "../../host/editor.ts";
import type { Environment } from "../../host/environment.ts";
import { statePath } from "../../host/state-directory.ts";
import { branchKey } from "../../workspace/state/notes.ts";

const draftName = ({ branch = DETACHED }: Checkout): string => `drafts/handover--${branchKey(branch)}.md`;

/** Removes the draft when `saved` is what it holds. */
export function dropDraft(checkout: Checkout, saved: string): void {
  const name = draftName(checkout);
  if (checkout.state.read(name) === saved) checkout.state.remove(name);
}

/** A sentence to end a refusal with, when `typed` is what the draft holds. */
export function draftIsKept(checkout: Checkout, typed: string): string {
  const name = draftName(checkout);
  if (checkout.state.read(name) !== typed) return "";
  return ` Your text is kept in ${statePath(name)}; run the command again to go on with it.`;
}

/** Opens the branch's draft, or the template. Empty when the person wrote nothing. */
export async function editDraft(env: Environment): Promise<string> {
  const checkout = await env.checkout();
  const name = draftName(checkout);
  checkout.state.create(name, TEMPLATE);
  const endedWell = await edit(env, checkout.top, statePath(name));
  const typed = checkout.state.read(name) ?? "";
  const isBlank = ["", TEMPLATE.trim()].includes(plainLines(typed).trim());
  if (isBlank) dropDraft(checkout, typed);
  if (endedWell) return isBlank ? "" : typed;
  const message = "The editor failed or was aborted, so no handover was written. EDITOR chooses another.";
  throw new Failure("declined", "editor_failed", message + draftIsKept(checkout, typed));
}
