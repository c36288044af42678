// The library's own `verify` is cofactored even in its strict mode, so the check is built from its points.
import { etc, hashes, Point } from "@noble/ed25519";
import type { SignedMessage, Verifier } from "./backend.ts";
import { toHex } from "./hex.ts";

const ORDER = Point.CURVE().n;

const littleEndian = (bytes: Uint8Array): bigint => BigInt(`0x${toHex(Uint8Array.from(bytes).reverse())}`);

/** RFC 8032, 5.1.3, which refuses an encoding that is not canonical. */
export function largeOrderPoint(encoded: Uint8Array): Point | undefined {
  try {
    const point = Point.fromBytes(encoded, false);
    return point.isSmallOrder() ? undefined : point;
  } catch {
    return undefined;
  }
}

/** RFC 8032, 5.1.7, by the equation without the cofactor: [S]B = R + [k]A. */
async function holds({ publicKey, signature, message }: SignedMessage): Promise<boolean> {
  const commitment = signature.subarray(0, 32);
  const [A, R, S] = [largeOrderPoint(publicKey), largeOrderPoint(commitment), littleEndian(signature.subarray(32))];
  if (!A || !R || S >= ORDER) return false;
  const k = littleEndian(await hashes.sha512Async(etc.concatBytes(commitment, publicKey, message))) % ORDER;
  return Point.BASE.multiplyUnsafe(S).equals(R.add(A.multiplyUnsafe(k)));
}

export const nobleVerifier: Verifier = { backend: "noble", verify: (batch) => Promise.all(batch.map(holds)) };
