// The one secret value that a sandbox gets: its key, the repository where it counts, the device that made it and its name.
import { fromHex, toHex } from "./crypto/hex.ts";
import { spell, unspell } from "./pair-code.ts";
import { oneLine } from "./text.ts";

export interface SandboxKey {
  /** Each in hex. */
  seed: string;
  repository: string;
  maker: string;
  label: string;
}

const PREFIX = "mjsecret1";

export async function sandboxKey({ seed, repository, maker, label }: SandboxKey): Promise<string> {
  return PREFIX
    + await spell(Uint8Array.from([...fromHex(seed + repository + maker), ...new TextEncoder().encode(label)]));
}

/** Takes the value as a form or a file may hold it: quoted, or wrapped. Undefined when it is mistyped or cut short. */
export async function readSandboxKey(value: string): Promise<SandboxKey | undefined> {
  const word = value.toLowerCase().replace(/[\s"']/g, "");
  const payload = word.startsWith(PREFIX) ? await unspell(word.slice(PREFIX.length)) : undefined;
  if (!payload || payload.length <= 80) return undefined;
  const [seed, repository, maker] = [[0, 32], [32, 48], [48, 80]].map(([from, to]) => toHex(payload.slice(from, to)));
  return { seed, repository, maker, label: oneLine(new TextDecoder().decode(payload.slice(80))) };
}
