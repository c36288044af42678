import type { Backend, Signed, Verifier } from "./backend.ts";
import { type Crate, loadCrate } from "./crate.ts";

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
