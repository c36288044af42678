// A person's own settings, in git config: all worktrees share them, and no cloned repository can set them.
import { Failure } from "../../core/failure.ts";
import { nearest, shellWord, suggestion } from "../../core/text.ts";
import { type GitConfig, setLocalConfig, unsetLocalConfig } from "../git/config.ts";
import type { Git } from "../git/git.ts";

const SWITCH = { form: /^(|true|false|yes|no|on|off|\d+)$/i, expected: "true or false" };
const NAME = { form: /^/, expected: "a name" };
/** What `init`, `trust` and `withdraw` note, so that an edit holds in this clone before it is merged. */
const NOTE = { form: /^[0-9a-f]{32,64}( [0-9a-f]+)?$/, expected: "a key or an id in lower-case hex", isList: true };

const SETTINGS = {
  remote: NAME,
  ref: NAME,
  autoSync: SWITCH,
  autoResume: SWITCH,
  autoCarry: SWITCH,
  quotes: SWITCH,
  carry: SWITCH,
  private: SWITCH,
  askBeforeFull: SWITCH,
  skipPushHook: SWITCH,
  /** How long a remote may stay silent. */
  timeout: { form: /^[1-9]\d{0,5}$/, expected: "a number of seconds" },
  /** The proposed readers of private records whom a person has accepted in this clone. */
  reader: { form: /^[0-9a-f]{64}$/, expected: "a public key of 64 hex digits", isList: true },
  repository: NOTE,
  trusted: NOTE,
  distrusted: NOTE,
  mine: NOTE,
  retired: NOTE,
  withdrawn: NOTE,
};

export type Setting = keyof typeof SETTINGS;
const NAMES = Object.keys(SETTINGS) as Setting[];

/** Settings are written under the first. People have stored some under the second. */
const SECTIONS = ["majordomus", "majordomus-continuity"];

export const keyOf = (name: Setting): string => `${SECTIONS[0]}.${name}`;
const storedKeys = (name: Setting): string[] => SECTIONS.map((section) => `${section}.${name}`.toLowerCase());

export const valuesOf = (config: GitConfig, name: Setting): string[] =>
  storedKeys(name).flatMap((key) => config.all(key));

export const keyInForce = (config: GitConfig, name: Setting): string | undefined =>
  config.strongest(storedKeys(name))[0];

export const valueOf = (config: GitConfig, name: Setting): string | undefined =>
  config.get(config.strongest(storedKeys(name))[0]);

export function commandToUnset(config: GitConfig, key: string): string {
  const scope = /^(global|system|worktree)$/.exec(config.scopeOf(key)!)?.[0];
  return `git config ${scope ? `--${scope} ` : ""}--unset-all ${shellWord(key)}`;
}

/** Where one file sets it both ways, once in each section, the answer is the one by which less leaves the machine. */
export function isSwitchedOn(config: GitConfig, name: Setting, otherwise = false): boolean {
  const answers = config.strongest(storedKeys(name)).map((key) => config.isOn(key));
  if (answers.length === 0) return otherwise;
  return name === "private" ? answers.includes(true) : !answers.includes(false);
}

/** Turning automatic sync off stops all use of the network by hooks, so automatic resume needs both switches. */
export const isHandsOff = (config: GitConfig): boolean =>
  isSwitchedOn(config, "autoSync") && isSwitchedOn(config, "autoResume");

/** Whether code goes with a record that is given no flag. `carry` has the last word, either way. */
export const sendsCode = (config: GitConfig): boolean =>
  isSwitchedOn(config, "carry", isSwitchedOn(config, "autoSync") && isSwitchedOn(config, "autoCarry"));

/** Whether a session's start may change the checkout's files. */
export const takesCode = (config: GitConfig): boolean =>
  isHandsOff(config) && isSwitchedOn(config, "autoCarry") && sendsCode(config);

/** Whether hooks keep quotations from a session, and records hold them. */
export const keepsQuotes = (config: GitConfig): boolean =>
  isSwitchedOn(config, "autoSync") && isSwitchedOn(config, "quotes");

/** The keys under which this clone's own config holds a setting. */
export const localKeysOf = (config: GitConfig, name: Setting): string[] =>
  storedKeys(name).filter((key) => config.scopeOf(key) === "local");

/** Sets it in this clone, under one key only. */
export async function saveSetting(git: Git, config: GitConfig, name: Setting, value: string): Promise<void> {
  await setLocalConfig(git, keyOf(name), value);
  const [written] = storedKeys(name);
  for (const key of localKeysOf(config, name)) if (key !== written) await unsetLocalConfig(git, key);
}

/** True too for one of our names in a section that is nearly ours, such as `majordomos.private`. */
function isMeantForUs(key: string): boolean {
  const [section, name] = [key.split(".")[0], key.split(".").at(-1)];
  return SECTIONS.includes(section)
    || NAMES.some((known) => known.toLowerCase() === name) && nearest(section, SECTIONS) !== undefined;
}

/** Fails for a misspelt key or value. Whatever publishes or syncs asks first, since a slip may be about privacy. */
export function checkSettings(config: GitConfig): void {
  for (const key of config.keys().filter(isMeantForUs)) {
    const refuse = (cause: string): Failure =>
      new Failure("internal", "settings_invalid", `${cause} Run ${commandToUnset(config, key)} to drop it.`);
    const name = NAMES.find((known) => storedKeys(known).includes(key));
    if (!name) {
      const meant = suggestion(`${SECTIONS[0]}.${key.split(".").at(-1)}`, NAMES.map(keyOf));
      throw refuse(`Git's config sets ${key}, which is no setting. ${meant}`);
    }
    const setting = SETTINGS[name];
    const values = "isList" in setting ? config.all(key) : [config.get(key)!];
    if (!values.every((value) => setting.form.test(value))) {
      throw refuse(`In git's config, ${key} must be ${setting.expected}.`);
    }
  }
}
