// A person's own settings, in git config: all worktrees share them, and no cloned repository can set them.
import { Failure } from "../../core/failure.ts";
import { suggestion } from "../../core/suggest.ts";
import type { GitConfig } from "../git/config.ts";

/** What `init`, `trust` and `withdraw` note, so that an edit holds in this clone before it is merged. */
export const NOTES = ["repository", "trusted", "distrusted", "mine", "retired", "withdrawn"] as const;

const KNOWN = ["remote", "ref", "autoSync", "askBeforeFull", "skipPushHook", "timeout", ...NOTES].map((name) =>
  `majordomus.${name}`
);

/** The first release refuses a `majordomus.` key that it does not know, so later switches have a section of their own. */
export const SWITCH_KEYS = {
  autoResume: "majordomus-continuity.autoResume",
  carry: "majordomus-continuity.carry",
  private: "majordomus-continuity.private",
};

/** Each value is the key of a proposed reader of private records, whom a person has accepted in this clone. */
export const READER_KEY = "majordomus-continuity.reader";

export const isSwitchedOn = (config: GitConfig, name: keyof typeof SWITCH_KEYS): boolean =>
  config.isOn(SWITCH_KEYS[name].toLowerCase());

export const isAutoSyncOn = (config: GitConfig): boolean => config.isOn("majordomus.autosync");

/** Turning automatic sync off stops all use of the network by hooks, so automatic resume needs both switches. */
export const isHandsOff = (config: GitConfig): boolean => isAutoSyncOn(config) && isSwitchedOn(config, "autoResume");

export interface PersonalSettings {
  remote?: string;
  ref?: string;
  autoSync: boolean;
  skipPushHook: boolean;
  /** Seconds that a remote may stay silent. */
  timeout?: number;
}

function invalid(key: string, cause: string): Failure {
  return new Failure("internal", "settings_invalid", `${cause} Run git config --unset-all ${key} to drop it.`);
}

export function personalSettings(config: GitConfig): PersonalSettings {
  const known = KNOWN.map((key) => key.toLowerCase());
  const unknown = config.keys().find((key) => key.startsWith("majordomus.") && !known.includes(key));
  if (unknown) {
    throw invalid(unknown, `Git's config sets ${unknown}, which is no setting. ${suggestion(unknown, KNOWN)}`);
  }
  const checked = (key: string, form: RegExp, expected: string): string | undefined => {
    const value = config.get(key);
    if (value !== undefined && !form.test(value)) throw invalid(key, `In git's config, ${key} must be ${expected}.`);
    return value;
  };
  const switched = (key: string): boolean => {
    checked(key, /^(|true|false|yes|no|on|off|\d+)$/i, "true or false");
    return config.isOn(key);
  };
  return {
    remote: config.get("majordomus.remote"),
    ref: config.get("majordomus.ref"),
    autoSync: switched("majordomus.autosync"),
    skipPushHook: switched("majordomus.skippushhook"),
    timeout: Number(checked("majordomus.timeout", /^[1-9]\d{0,5}$/, "a number of seconds")) || undefined,
  };
}
