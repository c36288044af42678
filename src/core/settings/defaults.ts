// The settings and their defaults, apart from the parsers so that a checkout with no file loads no YAML.

export const POLICY_FILE = ".ai/repo/policy.yaml";
export const SHARED_FILE = ".ai/repo/continuity.yaml";
export const PRIVATE_FILE = ".ai/repo/private.yaml";
export const MESH_FILE = ".ai/repo/mesh/majordomus.yaml";

export const DEFAULT_POLICY = {
  contextBudgetLines: 300,
  checkpointMaxLines: 40,
  briefingOnStart: true,
  checkpointOnCompact: true,
  handoverOnEnd: true,
  briefingBudgetLines: 60,
  freshMinutes: 720,
  staleMinutes: 5760,
  handoverOnFill: false,
};

export type Policy = typeof DEFAULT_POLICY;

export interface SharedSettings {
  /** The repository's identity, where the file pins it. */
  repository?: string;
  /** The ref on the remote that holds the records. */
  ref?: string;
  /** By retired key, the records that it signed while it was trusted. */
  retired: Map<string, string[]>;
  /** The parent of each withdrawn record, so that later records still connect to earlier ones. */
  withdrawn: Map<string, string | undefined>;
  trackSessions: boolean;
  fill: { share: number; headroom: number; window?: number };
}

export const DEFAULT_SHARED: SharedSettings = {
  retired: new Map(),
  withdrawn: new Map(),
  trackSessions: false,
  fill: { share: 0.8, headroom: 60_000 },
};

export interface Mesh {
  /** The file's `cooperation.repository`. */
  repository?: string;
  /** The file's `trust.policy` is `tofu`, trust on first use. */
  trustsEveryKey: boolean;
  allow: string[];
}
