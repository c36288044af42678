// Ed25519 signatures depend on nothing but the key and the message, so the crate and its fallback give the same bytes.
import { loadCrate } from "./crate.ts";

export async function publicKeyOf(seed: Uint8Array): Promise<Uint8Array> {
  return (await loadCrate())?.publicKeyOf(seed) ?? (await import("@noble/ed25519")).getPublicKeyAsync(seed);
}

export async function sign(message: Uint8Array, seed: Uint8Array): Promise<Uint8Array> {
  return (await loadCrate())?.sign(message, seed) ?? (await import("@noble/ed25519")).signAsync(message, seed);
}
