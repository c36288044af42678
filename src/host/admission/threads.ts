// The one place where the runtimes differ: Node has `worker_threads`, and a compiled Deno program only web workers.
import type { Threading } from "./threading.ts";

export async function loadThreading(): Promise<Threading> {
  return (await ("Deno" in globalThis ? import("./threads-deno.ts") : import("./threads-node.ts"))).threading;
}
