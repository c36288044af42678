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
