// What hands-off sends besides the words: code and quotations. Only `setup` turns them on, so that an upgrade never
// starts to send more than a person agreed to.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import type { GitConfig } from "../../host/git/config.ts";
import {
  commandToUnset,
  isSwitchedOn,
  keepsQuotes,
  keyInForce,
  sendsCode,
  takesCode,
  valueOf,
} from "../../host/settings/personal.ts";
import type { Changes } from "../../host/settings/planned-changes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { switchOff, switchOn } from "./switches.ts";

export const Content = v.object({
  sends_code: v.boolean(),
  takes_code: v.boolean(),
  quotes: v.boolean(),
  /** Where `majordomus.carry` is false, which no `setup` overrules, the command that drops it. */
  unset_carry: v.optional(v.string()),
});
export type Content = v.InferOutput<typeof Content>;

export function contentOf(config: GitConfig): Content {
  const isBarred = !isSwitchedOn(config, "carry", true);
  return {
    sends_code: sendsCode(config),
    takes_code: takesCode(config),
    quotes: keepsQuotes(config),
    unset_carry: isBarred ? commandToUnset(config, keyInForce(config, "carry")!) : undefined,
  };
}

export interface OptOuts {
  no_carry?: boolean;
  no_quotes?: boolean;
}

/** `carry` outranks `autoCarry`, so opting out has to turn that off too. */
function overruleCarry(workspace: Workspace, changes: Changes): void {
  const { config } = workspace;
  if (!isSwitchedOn(config, "carry")) return;
  const key = keyInForce(config, "carry")!;
  if (!/^(worktree|command)$/.test(config.scopeOf(key)!)) return switchOff(workspace, changes, "carry");
  const remedy = config.scopeOf(key) === "command"
    ? "Take it out of the environment"
    : `Run ${commandToUnset(config, key)}`;
  const cause = `${key} is true in a place that outranks this clone's config, so code would still go.`;
  throw new Failure("declined", "settings_invalid", `${cause} ${remedy}, then run setup again.`);
}

/** Hands-off that is `chosen` now turns both on. Where it was on `already`, an earlier opt-out holds. */
export function planContent(
  workspace: Workspace,
  changes: Changes,
  { no_carry, no_quotes }: OptOuts,
  handsOff: { chosen: boolean; already: boolean },
): void {
  for (const [name, isDeclined] of [["autoCarry", no_carry], ["quotes", no_quotes]] as const) {
    const isUnset = valueOf(workspace.config, name) === undefined;
    if (isDeclined) switchOff(workspace, changes, name);
    else if (handsOff.chosen || handsOff.already && isUnset) switchOn(workspace, changes, name);
  }
  if (no_carry) overruleCarry(workspace, changes);
}
