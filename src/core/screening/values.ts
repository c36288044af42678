// Telling a credential from what people write in its place.
import { isMixed } from "../record/portability.ts";

/** `$NAME`, `{{ name }}`, `<name>`, `%NAME%`, `[name]`, `***`, a path, or a value cut short. */
const STAND_IN =
  /^(?:[<{[(*•…~]|\$[{(]|\$[A-Za-z_][\w:]*$|%\w+%|%[sv(]|#\{|ENC\[|\.{1,2}\/|\/[a-z]+\/)|\.\.\.|…|\*\*\*|\$\{/;
const FILLER =
  /x{6}|[-_]x{3,5}$|0{12}|example|placeholder|redacted|change[-_]?(?:me|it|this)|replace[-_]?(?:me|with)|^your|[-_]here$/i;
const GENERIC =
  /^(?:(?:my|the|db|test|dummy|fake|some|new|old)[-_]?)?(?:pass(?:word|wd)?[12]?|pwd?|secret|token|key|x+|test|dummy|fake|anything)$/i;
const SETTING = new RegExp(
  "^(?:required|optional|disabled|enabled|true|false|none|null|undefined|default|external|internal|anonymous|"
    + "automatic|interactive|preferred|mandatory|keychain|development|production|postgres|x-oauth-basic)$",
  "i",
);

/** A word that sets a mode or stands for any password. Ordinary text holds these, so none is treated as a secret. */
export const isCommonWord = (value: string): boolean => GENERIC.test(value) || SETTING.test(value);

export const isPlaceholder = (value: string): boolean =>
  STAND_IN.test(value) || FILLER.test(value) || isCommonWord(value);

/** What is published on purpose: a browser's key, the id of a request or checkout, a digest, an account's address. */
const PUBLIC = /^(?:p[ku]b?[_.]|phc_|req_|cs_|sb_publishable_|sha\d{1,3}-|0x[0-9A-Fa-f]{40}\b)/;

/** Whether a machine made the value. Names break into words; random text breaks at nearly every character. */
export function looksGenerated(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = pieces.join("").length;
  if (length < 16 || isPlaceholder(value) || PUBLIC.test(value) || !/[A-Za-z0-9]{12}|[A-Za-z0-9+/]{32}/.test(value)) {
    return false;
  }
  if (/^(?:[a-z0-9]{24,}|[A-Z0-9]{24,})\.?$/.test(value)) return isMixed(value);
  return length / pieces.length < 3.3 || pieces.filter((piece) => /\d/.test(piece)).length >= 3;
}

/** Long, generated, and in both cases with digits, which commit ids, digests and UUIDs are not. */
export function looksLikeKey(value: string): boolean {
  const isScattered = (value.match(/[A-Z]+/g) ?? []).length >= 4 && /[a-z]/.test(value) && /\d/.test(value);
  const inWords = (value.match(/[A-Z][a-z]{3,}|[a-z]{5,}/g) ?? []).join("").length;
  return isScattered && inWords < value.length / 2 && looksGenerated(value);
}

/** A call, a member, a constant, a generic type or an address. */
const CODE = /^[\w.:&]+[(<[]|^[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?$|^[A-Z][A-Z0-9]*_[A-Z0-9_]+$|^\w+:\/\//;
const KNOWN_NAME = /^(?:argon2|pbkdf2|sha-?\d|scram-|base64|utf-?8|oauth2|1password)/i;

/** Whether a person or a generator could have chosen the value as a password, judged by the value alone. */
export function looksLikePassword(written: string): boolean {
  const value = written.replace(/[.,;:)\]}]{1,4}$/, "");
  if (value.length < 6 || isPlaceholder(value) || /^\d+-?[a-z]+$/.test(value)) return false;
  if (looksGenerated(value)) return true;
  return !CODE.test(value) && !KNOWN_NAME.test(value) && (isMixed(value) || /[A-Za-z][!@#$%^&*]+[A-Za-z]/.test(value));
}

/**
 * A long value of letters in both cases that does not break into words, as a name such as `serviceAccountToken` does.
 */
export function looksLikeLetterKey(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const letters = pieces.join("");
  if (letters.length < 20 || !/[a-z]/.test(letters) || !/[A-Z]/.test(letters) || isPlaceholder(value)) return false;
  const isWord = (piece: string): boolean =>
    /^[A-Z]{2,5}$/.test(piece) || /^[A-Z]?[a-z]{1,14}$/.test(piece) && /[aeiouy]/i.test(piece);
  return letters.length / pieces.length < 3.8 || !pieces.every(isWord);
}
