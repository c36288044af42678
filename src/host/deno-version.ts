// Deno 1 is what scripts/compile builds on when the current Deno cannot download its runtime.

/** Undefined on any other runtime. */
export const DENO_VERSION: string | undefined = (globalThis as { Deno?: { version: { deno: string } } }).Deno?.version
  .deno;

/**
 * Deno 1 offers X25519 and then refuses every sound key (denoland/deno#25991). The age library computes it itself once
 * the runtime says that it has none.
 */
export function hideBrokenKeyAgreement(): void {
  if (!DENO_VERSION?.startsWith("1.")) return;
  crypto.subtle.deriveBits = () => Promise.reject(new DOMException("Deno 1 has no sound X25519.", "NotSupportedError"));
}
