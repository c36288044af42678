// Digests that name or compare things. They come from the runtime, so that a command which signs and checks nothing
// loads no WebAssembly.
import { createHash } from "node:crypto";

/** The first hex digits of SHA-256. With 32 it is the format's `h32`. */
export const shortDigest = (data: string | Uint8Array, digits = 32): string =>
  createHash("sha256").update(data).digest("hex").slice(0, digits);
