// A handover typed in the editor. It stays in a draft file until it is saved, whatever goes wrong in between.
import { rmSync } from "node:fs";
import { asFailure, Failure } from "../../core/failure.ts";
import { handoverBody, TEMPLATE } from "../../core/local/body.ts";
import { plainLines } from "../../core/text.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import { edit } from "../../host/editor.ts";
import type { Environment } from "../../host/environment.ts";
import { statePath } from "../../host/state/directory.ts";
import { branchKey } from "../../host/state/notes.ts";
import { bounded } from "./input.ts";

const draftName = ({ branch = DETACHED }: Checkout): string => `drafts/handover--${branchKey(branch)}.md`;

/** Removes the draft when `saved` is what it holds. */
export function dropDraft(checkout: Checkout, saved: string): void {
  const name = draftName(checkout);
  if (checkout.state.read(name) === saved) rmSync(checkout.state.writable(name), { force: true });
}

/** Opens the branch's draft, or the template. Undefined when the person wrote nothing. */
export async function editDraft(env: Environment): Promise<string | undefined> {
  const checkout = await env.checkout();
  const name = draftName(checkout);
  checkout.state.create(name, TEMPLATE);
  const endedWell = await edit(env, checkout.top, statePath(name));
  const typed = checkout.state.read(name) ?? "";
  const isBlank = ["", TEMPLATE.trim()].includes(plainLines(typed).trim());
  if (isBlank) dropDraft(checkout, typed);
  const kept = isBlank ? "" : ` Your text is kept in ${statePath(name)}; run the command again to go on with it.`;
  if (!endedWell) {
    const message = `The editor failed or was aborted, so no handover was written. EDITOR chooses another.${kept}`;
    throw new Failure("declined", "editor_failed", message);
  }
  if (isBlank) return undefined;
  try {
    handoverBody(bounded(typed));
    return typed;
  } catch (error) {
    const { kind, code, message } = asFailure(error);
    throw new Failure(kind, code, message + kept, { cause: error });
  }
}
