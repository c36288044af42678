/** In the package's declarations, scripts/bundle replaces this with each operation's own types. */
export type Operations = Record<string, { input: Record<string, unknown>; output: unknown }>;
