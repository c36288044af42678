// What each way of checking signatures provides.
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
