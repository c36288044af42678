/** In the package's declarations, scripts/bundle puts each operation's own types in the place of this. */
export type Operations = Record<string, { input: Record<string, unknown>; output: unknown }>;
