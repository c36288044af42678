// Ed25519 signatures built from the curve's equation, including those that no honest signer makes.
import { Point } from "@noble/ed25519";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";

export const { n: ORDER, p: PRIME } = Point.CURVE();

const encode = (number) => Buffer.from(number.toString(16).padStart(64, "0"), "hex").reverse();
const decode = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`);

/** The eight points of small order, as multiples of one that generates them. */
const TORSION = (() => {
  for (let y = 2n;; y++) {
    let point;
    try {
      point = Point.fromBytes(encode(y));
    } catch {
      continue;
    }
    const small = point.multiplyUnsafe(ORDER - 1n).add(point);
    if (!small.double().double().is0()) return Array.from({ length: 8 }, (_, at) => small.multiplyUnsafe(BigInt(at)));
  }
})();

/** Encodings with y at or past the prime, and those of x = 0 with the sign set. */
export const NOT_CANONICAL = [
  ...Array.from({ length: 38 }, (_, at) => PRIME + BigInt(at >> 1) + (BigInt(at & 1) << 255n)),
  ...[1n, PRIME - 1n].map((y) => y + (1n << 255n)),
].map(encode);

export const pointOf = (scalar, torsion) => Point.BASE.multiplyUnsafe(scalar).add(TORSION[torsion]).toBytes();

/** Signs as the equation asks, whatever the key and R are. `sound` follows from the construction alone. */
export function craft({ secret, keyTorsion = 0, nonce, nonceTorsion = 0, message, key, r, orders = 0n, flip }) {
  const sound = secret !== 0n && nonce !== 0n && !key && !r && orders === 0n && flip === undefined;
  key ??= pointOf(secret, keyTorsion);
  r ??= pointOf(nonce, nonceTorsion);
  const k = decode(createHash("sha512").update(r).update(key).update(message).digest()) % ORDER;
  const all = Buffer.concat([key, r, encode((nonce + k * secret) % ORDER + orders * ORDER), message]);
  if (flip !== undefined) all[(flip >> 3) % all.length] ^= 1 << flip % 8;
  return {
    signed: { publicKey: all.subarray(0, 32), signature: all.subarray(32, 96), message: all.subarray(96) },
    sound: sound && (k * BigInt(keyTorsion) + BigInt(nonceTorsion)) % 8n === 0n,
  };
}
