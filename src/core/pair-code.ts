// A device's public key and name as one word to paste: a prefix, then base 32 of the key, the name and a checksum.
import { h32 } from "./crypto/digest.ts";
import { fromHex, toHex } from "./crypto/hex.ts";
import { largeOrderPoint } from "./crypto/noble.ts";
import { clipBytes, oneLine } from "./text.ts";

export interface PairedDevice {
  /** Its Ed25519 public key, in hex. */
  key: string;
  label?: string;
}

/** `bare_key` is 64 hex digits, which have no checksum and may be a secret key. */
export type CodeFault = "not_a_code" | "bare_key" | "mistyped";

const PREFIX = "mj1";
/** Crockford's alphabet, which leaves out the letters that pass for digits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const KEY_BYTES = 32;
const CHECKSUM_BYTES = 4;
/** This keeps a code within 93 characters. A longer name is cut. */
const LABEL_BYTES = 20;
const MOST_PASTED = 2000;

/** The same bits in groups of another width. The last group may be short. */
function regroup(values: Iterable<number>, from: number, to: number): string[] {
  const bits = Array.from(values, (value) => value.toString(2).padStart(from, "0")).join("");
  return bits.match(new RegExp(`.{1,${to}}`, "g")) ?? [];
}

/** The bytes and a checksum, as letters and digits. */
export async function spell(payload: Uint8Array): Promise<string> {
  const checksum = fromHex(await h32(payload)).slice(0, CHECKSUM_BYTES);
  return regroup([...payload, ...checksum], 8, 5).map((bits) => ALPHABET[parseInt(bits.padEnd(5, "0"), 2)]).join("");
}

/** Undefined when the checksum does not hold. */
export async function unspell(digits: string): Promise<Uint8Array | undefined> {
  const groups = regroup(Array.from(digits, (digit) => Math.max(0, ALPHABET.indexOf(digit))), 5, 8);
  const bytes = groups.filter((bits) => bits.length === 8).map((bits) => parseInt(bits, 2));
  const payload = Uint8Array.from(bytes.slice(0, -CHECKSUM_BYTES));
  // Spelling it again checks the checksum, the alphabet and the spare bits at once.
  return await spell(payload) === digits ? payload : undefined;
}

export async function pairCode({ key, label = "" }: PairedDevice): Promise<string> {
  const name = new TextEncoder().encode(clipBytes(label, LABEL_BYTES));
  return PREFIX + await spell(Uint8Array.from([...fromHex(key), ...name]));
}

/** Takes a code as it comes out of a chat or a mail: wrapped, quoted, in capitals, or with the command before it. */
export async function readPairCode(pasted: string): Promise<PairedDevice | { fault: CodeFault }> {
  if (pasted.length > MOST_PASTED) return { fault: "not_a_code" };
  const word = pasted.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "").replace(/^.*?majordomus(js)?pair/, "");
  if (/^[0-9a-f]{64}$/.test(word)) return { fault: "bare_key" };
  const plain = word.replaceAll("o", "0").replace(/[il]/g, "1");
  if (!plain.startsWith(PREFIX)) return { fault: "not_a_code" };
  const payload = await unspell(plain.slice(PREFIX.length));
  if (!payload || !largeOrderPoint(payload.slice(0, KEY_BYTES))) return { fault: "mistyped" };
  return {
    key: toHex(payload.slice(0, KEY_BYTES)),
    label: oneLine(new TextDecoder().decode(payload.slice(KEY_BYTES))) || undefined,
  };
}
