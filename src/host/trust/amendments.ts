// Edits of the shared settings that hold in this clone at once, before they reach the default branch.
// Each is a value in git's config: a key or an id, then one more word that qualifies it.
import type { Withdrawn } from "../../core/lineage/graph.ts";
import { MESH_FILE } from "../../core/settings/defaults.ts";
import type { TrustList } from "../../core/trust.ts";
import type { GitConfig } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import type { Declarations } from "../settings/files.ts";
import { keyOf, valuesOf } from "../settings/personal.ts";

type Kind = "repository" | "trusted" | "distrusted" | "mine" | "retired" | "withdrawn";

export function amendments(config: GitConfig, kind: Kind): Map<string, string | undefined> {
  const values = valuesOf(config, kind).map((value) => /^([0-9a-f]{32,64})(?: ([0-9a-f]+))?$/.exec(value));
  return new Map(values.flatMap((found) => found ? [[found[1], found[2]]] : []));
}

export async function amend(git: Git, kind: Kind, subject: string, qualifier?: string): Promise<void> {
  const value = qualifier ? `${subject} ${qualifier}` : subject;
  await git.text(["config", "--local", "--replace-all", keyOf(kind), value, `^${subject}`]);
}

export async function dropAmendment(git: Git, kind: Kind, subject: string): Promise<void> {
  // Git fails when there is nothing to unset.
  await git.attempt(["config", "--local", "--unset-all", keyOf(kind), `^${subject}`]);
}

/**
 * The keys whose amendment still stands. It lapses once a commit on the default branch adds or removes that key,
 * so that a key added here, merged and later removed by the team is not trusted for ever.
 */
async function stillAmended(
  git: Git,
  keys: [string, string | undefined][],
  tip: string | undefined,
  inDoubt: boolean,
): Promise<string[]> {
  const holds = await Promise.all(keys.map(async ([key, since]) => {
    if (tip === undefined || tip === since) return true;
    const range = since ? `${since}..${tip}` : tip;
    const flags = ["-1", "--format=%H", "--no-textconv", "--no-show-signature", "--no-follow", "-i", `-S${key}`];
    const touched = await git.optional(["log", ...flags, range, "--", MESH_FILE]);
    return touched === undefined ? inDoubt : touched === "";
  }));
  return keys.filter((_, at) => holds[at]).map(([key]) => key);
}

/** The list as everyone has it. */
export function declaredTrust({ mesh, shared }: Declarations): TrustList {
  return {
    declared: mesh !== undefined,
    everyKey: mesh?.trustsEveryKey ?? false,
    allowed: new Set(mesh?.allow),
    retired: new Set(shared.retired.keys()),
    mine: new Set(),
    paired: new Set(),
    unpaired: new Set(),
    teammates: new Map(),
    disowned: new Set(),
    answers: [],
  };
}

export async function amendedTrust(git: Git, config: GitConfig, declarations: Declarations): Promise<TrustList> {
  const list = declaredTrust(declarations);
  const tip = declarations.authority?.commit;
  const [added, removed] = await Promise.all([
    stillAmended(git, [...amendments(config, "trusted")].filter(([key]) => !list.allowed.has(key)), tip, false),
    stillAmended(git, [...amendments(config, "distrusted")].filter(([key]) => list.allowed.has(key)), tip, true),
  ]);
  return {
    ...list,
    declared: list.declared || added.length > 0,
    allowed: new Set([...list.allowed, ...added].filter((key) => !removed.includes(key))),
    retired: new Set([...list.retired, ...amendments(config, "retired").keys()]),
    mine: new Set(amendments(config, "mine").keys()),
  };
}

export function amendedWithdrawn(config: GitConfig, { shared }: Declarations): Withdrawn {
  return new Map([...amendments(config, "withdrawn"), ...shared.withdrawn]);
}
