// Encryption in the age format. A device's age key is its Ed25519 key in Montgomery form, so it needs no second key.
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { concatBytes } from "@noble/curves/utils.js";
import { bech32 } from "@scure/base";
import { armor, Decrypter, Encrypter } from "age-encryption";
import { fromHex, toHex } from "../crypto/hex.ts";

/** As the age tool reads it from a key file. It is as secret as the seed. */
export const ageIdentity = (seed: Uint8Array): string =>
  bech32.encodeFromBytes("AGE-SECRET-KEY-", ed25519.utils.toMontgomerySecret(seed)).toUpperCase();

/** Undefined for hex digits that are no device's public key. */
export function ageRecipient(key: string): string | undefined {
  const bytes = fromHex(key);
  const isSound = ed25519.utils.isValidPublicKey(bytes, false) && !ed25519.Point.fromBytes(bytes).isSmallOrder();
  return isSound ? bech32.encodeFromBytes("age", ed25519.utils.toMontgomery(bytes)) : undefined;
}

/**
 * Given bytes, the library gathers its output with `Response`, and Node then spends 20 ms loading an HTTP client. Given
 * a stream, it does not.
 */
async function throughStream(
  bytes: Uint8Array,
  change: (input: ReadableStream<Uint8Array>) => Promise<ReadableStream<Uint8Array>>,
): Promise<Uint8Array> {
  const input = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  const reader = (await change(input)).getReader();
  const parts: Uint8Array[] = [];
  for (let part; !(part = await reader.read()).done;) parts.push(part.value);
  return concatBytes(...parts);
}

/** `readers` are public keys that `ageRecipient` accepts. */
export function encrypt(plain: Uint8Array | string, readers: string[]): Promise<Uint8Array> {
  const encrypter = new Encrypter();
  for (const key of readers) encrypter.addRecipient(ageRecipient(key)!);
  return throughStream(
    typeof plain === "string" ? new TextEncoder().encode(plain) : plain,
    (input) => encrypter.encrypt(input),
  );
}

export const encryptToText = async (plain: string, readers: string[]): Promise<string> =>
  armor.encode(await encrypt(plain, readers));

type AgeFile = Uint8Array | string;

const bytesOf = (file: AgeFile): Uint8Array => typeof file === "string" ? armor.decode(file) : file;

const MOST_HEADER_BYTES = 16 * 1024;

/** The last line of a file's header, which differs for every file. */
const macOf = (file: Uint8Array): string =>
  /^--- (\S+)$/m.exec(new TextDecoder().decode(file.subarray(0, MOST_HEADER_BYTES)))?.[1] ?? "";

/** Both methods give undefined for a file that is damaged, or that this device cannot open. */
export interface Keyring {
  decrypt(file: AgeFile): Promise<Uint8Array | undefined>;
  /** The key of that one file, in hex. Age lets whoever has it open the file, and no other. */
  keyOf(file: AgeFile): Promise<{ mac: string; key: string } | undefined>;
}

/** RFC 8410's wrapping of a bare X25519 key. */
const PKCS8 = "302e020100300506032b656e04220420";

/**
 * Given the key as text, the library imports it for each reader of each file, which is nearly half of its time. Text is
 * still what it needs where the runtime has no X25519.
 */
async function decrypterOf(seed: Uint8Array): Promise<Decrypter> {
  const { subtle } = crypto;
  const decrypter = new Decrypter();
  try {
    const wrapped = concatBytes(fromHex(PKCS8), ed25519.utils.toMontgomerySecret(seed)) as BufferSource;
    const key = await subtle.importKey("pkcs8", wrapped, "X25519", false, ["deriveBits"]);
    const base = await subtle.importKey("raw", x25519.GuBytes as BufferSource, "X25519", false, []);
    await subtle.deriveBits({ name: "X25519", public: base }, key, 256);
    decrypter.addIdentity(key);
  } catch {
    decrypter.addIdentity(ageIdentity(seed));
  }
  return decrypter;
}

/** `sharedKey` gives the key of a file that is not for this device, if another device has shared that. */
export function keyringOf(seed: Uint8Array, sharedKey: (mac: string) => string | undefined = () => undefined): Keyring {
  const own = decrypterOf(seed);
  async function opening<T>(
    file: AgeFile,
    use: (age: Decrypter, bytes: Uint8Array) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      const bytes = bytesOf(file);
      return await use(await own, bytes).catch((error) => {
        const key = sharedKey(macOf(bytes));
        if (!key) throw error;
        const shared = new Decrypter();
        shared.addIdentity({ unwrapFileKey: () => fromHex(key) });
        return use(shared, bytes);
      });
    } catch {
      return undefined;
    }
  }
  return {
    decrypt: (file) => opening(file, (age, bytes) => throughStream(bytes, (input) => age.decrypt(input))),
    keyOf: (file) =>
      opening(file, async (age, bytes) => ({ mac: macOf(bytes), key: toHex(await age.decryptHeader(bytes)) })),
  };
}
