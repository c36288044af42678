// Signatures have two backends: the Rust crate in wasm/, and @noble where WebAssembly cannot load. This is what both
// provide, and the loading of the crate.

export type Backend = "wasm" | "noble";

export interface SignedMessage {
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
  verify(batch: SignedMessage[]): Promise<boolean[]>;
}

export type Crate = Pick<typeof import("./crate.generated.ts"), "Voucher" | "verifyBatch" | "publicKeyOf" | "sign">;

let loading: Promise<Crate | undefined> | undefined;

/** The module built from wasm/, or nothing where a runtime or a page's policy does not allow it. */
export const loadCrate = (): Promise<Crate | undefined> => loading ??= instantiate();

async function instantiate(): Promise<Crate | undefined> {
  const { MODULE_BASE64, initSync, Voucher, verifyBatch, publicKeyOf, sign } = await import("./crate.generated.ts");
  const binary = atob(MODULE_BASE64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  try {
    initSync({ module: new WebAssembly.Module(bytes) });
    return { Voucher, verifyBatch, publicKeyOf, sign };
  } catch {
    return undefined;
  }
}
