// Encryption in the age format. A device's age key is its Ed25519 key in Montgomery form, so it needs no second key.
import { ed25519 } from "@noble/curves/ed25519.js";
import { bech32 } from "@scure/base";
import { armor, Decrypter, Encrypter } from "age-encryption";
import { fromHex } from "../crypto/hex.ts";

/** As the age tool reads it from a key file. It is as secret as the seed. */
export const ageIdentity = (seed: Uint8Array): string =>
  bech32.encodeFromBytes("AGE-SECRET-KEY-", ed25519.utils.toMontgomerySecret(seed)).toUpperCase();

/** Undefined for hex digits that are no device's public key. */
export function ageRecipient(key: string): string | undefined {
  const bytes = fromHex(key);
  const isSound = ed25519.utils.isValidPublicKey(bytes, false) && !ed25519.Point.fromBytes(bytes).isSmallOrder();
  return isSound ? bech32.encodeFromBytes("age", ed25519.utils.toMontgomery(bytes)) : undefined;
}

/** `readers` are public keys that `ageRecipient` accepts. */
export function encrypt(plain: Uint8Array | string, readers: string[]): Promise<Uint8Array> {
  const encrypter = new Encrypter();
  for (const key of readers) encrypter.addRecipient(ageRecipient(key)!);
  return encrypter.encrypt(plain);
}

export const encryptToText = async (plain: string, readers: string[]): Promise<string> =>
  armor.encode(await encrypt(plain, readers));

/** The function that it returns gives undefined for a file that is damaged, or is not for this device. */
export function decrypterFor(seed: Uint8Array): (file: Uint8Array | string) => Promise<Uint8Array | undefined> {
  const decrypter = new Decrypter();
  decrypter.addIdentity(ageIdentity(seed));
  return async (file) => {
    try {
      return await decrypter.decrypt(typeof file === "string" ? armor.decode(file) : file);
    } catch {
      return undefined;
    }
  };
}
