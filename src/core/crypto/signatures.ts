// Makes and checks Ed25519 signatures. A signature depends on nothing but the key and the message, so the crate and
// its fallback give the same bytes.
import { type Backend, type Crate, loadCrate, type SignedMessage, type Verifier } from "./backend.ts";

export async function publicKeyOf(seed: Uint8Array): Promise<Uint8Array> {
  return (await loadCrate())?.publicKeyOf(seed) ?? (await import("@noble/ed25519")).getPublicKeyAsync(seed);
}

export async function sign(message: Uint8Array, seed: Uint8Array): Promise<Uint8Array> {
  return (await loadCrate())?.sign(message, seed) ?? (await import("@noble/ed25519")).signAsync(message, seed);
}

/** WASM, unless @noble is asked for or WASM cannot load. */
export async function loadVerifier(backend?: Backend): Promise<Verifier> {
  const crate = backend === "noble" ? undefined : await loadCrate();
  if (!crate) return (await import("./noble.ts")).nobleVerifier;
  return { backend: "wasm", verify: (batch) => Promise.resolve(verifyIn(crate, batch)) };
}

function verifyIn(crate: Crate, batch: SignedMessage[]): boolean[] {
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
