import { createSHA256, type IHasher } from "hash-wasm";
import { toHex } from "./hex.ts";

let loading: Promise<IHasher | undefined> | undefined;

/** The first 32 hex digits of SHA-256. Where WebAssembly cannot load, WebCrypto hashes, as it does for @noble. */
export async function h32(data: string | Uint8Array): Promise<string> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  const hasher = await (loading ??= createSHA256().catch(() => undefined));
  if (hasher) return hasher.init().update(bytes).digest("hex").slice(0, 32);
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource), 0, 16));
}
