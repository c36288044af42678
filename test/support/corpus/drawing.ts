// Seeded filling for credential shapes, so that no file holds a credential and every run sees the same ones.
import { Buffer } from "node:buffer";

const DIGITS = "0123456789";
const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();

export function drawing(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(state / 2 ** 32 * bound);
  };
  const from = (alphabet) => (length) => Array.from({ length }, () => alphabet[below(alphabet.length)]).join("");
  const hex = from(`${DIGITS}abcdef`);
  const digits = from(DIGITS);
  const url64 = from(`${DIGITS}${LOWER}${UPPER}-_`);
  const encoded = (value, encoding = "base64") =>
    Buffer.from(typeof value === "string" ? value : JSON.stringify(value)).toString(encoding);
  return {
    hex,
    digits,
    url64,
    encoded,
    alnum: from(DIGITS + LOWER + UPPER),
    letters: from(LOWER + UPPER),
    lower: from(DIGITS + LOWER),
    upper: from(DIGITS + UPPER),
    base64: from(`${DIGITS}${LOWER}${UPPER}+/`),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join("-"),
    jwt: () =>
      [{ alg: "HS256", typ: "JWT" }, { sub: digits(8) }].map((part) => encoded(part, "base64url")).concat(url64(43))
        .join("."),
    /** As a person would choose one. */
    password: () => `${from(["Winter", "tigerlily", "Marmot", "copperPot"])(1)}${digits(3)}${from(["!", "", "_x"])(1)}`,
  };
}

export const pem = (kind, content) =>
  [`BEGIN ${kind}`, `END ${kind}`].map((line) => `${"-".repeat(5)}${line}${"-".repeat(5)}`).join(`\n${content}\n`);

export const absolute = (...segments) => `/${segments.join("/")}`;
