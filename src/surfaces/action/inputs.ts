// The inputs of action.yml, as a runner passes them.
import { Failure } from "../../core/failure.ts";
import type { Variables } from "../../host/git/variables.ts";

export interface ActionInputs {
  path?: string;
  remote?: string;
  ref?: string;
  /** Absent for the remote's default branch. */
  trustedBranch?: string;
  allowEmpty: boolean;
  strict: boolean;
}

export function readInputs(variables: Variables): ActionInputs {
  const text = (name: string): string | undefined => variables[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const flag = (name: string): boolean => {
    const value = text(name)?.toLowerCase() ?? "false";
    if (value === "true" || value === "false") return value === "true";
    throw new Failure("usage", "usage", `The input ${name} is neither true nor false. Set it to one of them.`);
  };
  return {
    path: text("path"),
    remote: text("remote"),
    ref: text("ref"),
    trustedBranch: text("trust-from") ?? (variables.GITHUB_BASE_REF || undefined),
    allowEmpty: flag("allow-empty"),
    strict: flag("strict"),
  };
}
