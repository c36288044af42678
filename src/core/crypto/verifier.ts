import { type Crate, loadCrate } from "./crate.ts";

export type Backend = "wasm" | "noble";

export interface Signed {
  /** 32 bytes. */
  publicKey: Uint8Array;
  /** 64 bytes. */
  signature: Uint8Array;
  message: Uint8Array;
}

/** Strict, cofactorless Ed25519: S below the group order, canonical A and R, neither of small order. */
export interface Verifier {
  readonly backend: Backend;
  /** A verdict for each signature, the same alone or in any batch. */
  verify(batch: Signed[]): Promise<boolean[]>;
}

/** WASM, unless @noble is asked for or WASM cannot load. */
export async function loadVerifier(backend?: Backend): Promise<Verifier> {
  const crate = backend === "noble" ? undefined : await loadCrate();
  if (!crate) return (await import("./noble.ts")).nobleVerifier;
  return { backend: "wasm", verify: (batch) => Promise.resolve(verifyIn(crate, batch)) };
}

function verifyIn(crate: Crate, batch: Signed[]): boolean[] {
  const lengths = Uint32Array.from(batch, ({ message }) => message.length);
  const packed = new Uint8Array(lengths.reduce((sum, length) => sum + 96 + length, 0));
  let at = 0;
  for (const { publicKey, signature, message } of batch) {
    packed.set(publicKey, at);
    packed.set(signature, at + 32);
    packed.set(message, at + 96);
    at += 96 + message.length;
  }
  return Array.from(crate.verifyBatch(packed, lengths), Boolean);
}
