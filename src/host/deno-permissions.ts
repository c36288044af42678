/** What Deno must allow the hooks, and every command but `serve`. */
export const DENO_PERMISSIONS: readonly string[] = [
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-run",
  "--allow-sys",
];

/** Git does all other networking, so `serve` adds only the address that it listens on. */
export const DENO_PERMISSIONS_TO_SERVE: readonly string[] = [...DENO_PERMISSIONS, "--allow-net=127.0.0.1"];
