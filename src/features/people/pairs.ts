// What the `pair` commands share: the list of this person's devices and teammates, and how a change to it is saved.
import * as v from "valibot";
import { h32 } from "../../core/crypto/digest.ts";
import { fromHex } from "../../core/crypto/hex.ts";
import { asFailure, Failure } from "../../core/failure.ts";
import { withHeard } from "../../core/people/learn.ts";
import { type Roster, rosterOf } from "../../core/people/roster.ts";
import type { Introduction, OwnStatement } from "../../core/people/statements.ts";
import { type DeviceKey, ensureDeviceKey, findDeviceKey } from "../../host/device.ts";
import type { Invocation } from "../../host/invocation.ts";
import { withWorkspace } from "../../workspace/open.ts";
import { changePeople, readRoster, viewerOf } from "../../workspace/trust/people.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export const Pair = v.object({
  public_key: v.string(),
  node: v.string(),
  label: v.string(),
  /** It is a sandbox, which counts in one repository. */
  sandbox: v.optional(v.boolean()),
  /** The device that introduced it, when it was not paired here. */
  through: v.optional(v.string()),
});
export type Pair = v.InferOutput<typeof Pair>;

export const TeammateView = v.object({ name: v.string(), devices: v.array(Pair) });
export type TeammateView = v.InferOutput<typeof TeammateView>;

export async function pairView({ key, name }: Pick<Introduction, "key" | "name">): Promise<Pair> {
  const node = await h32(fromHex(key));
  return { public_key: key, node, label: name ?? node.slice(0, 8) };
}

/** Outside any repository, so with every sandbox. */
export const wholeRoster = ({ variables }: Invocation): Promise<Roster> =>
  readRoster(variables, () => findDeviceKey(variables));

export function ownPairs({ own }: Roster): Promise<Pair[]> {
  const sorted = [...own.values()].sort((a, b) => a.key < b.key ? -1 : 1);
  return Promise.all(sorted.map(async (one) => ({
    ...await pairView(one),
    sandbox: one.kind === "sandbox" || undefined,
    through: own.has(one.by) ? (await pairView(own.get(one.by)!)).label : undefined,
  })));
}

export function teammateViews({ theirs, labels }: Roster): Promise<TeammateView[]> {
  return Promise.all(
    [...new Set(theirs.values())].sort().map(async (name) => {
      const keys = [...theirs.keys()].filter((key) => theirs.get(key) === name);
      return { name, devices: await Promise.all(keys.map((key) => pairView({ key, name: labels.get(key) }))) };
    }),
  );
}

/** This device's key, for a command that pairs or removes. */
export async function keyThatPairs({ variables, now }: Invocation): Promise<DeviceKey> {
  const key = await ensureDeviceKey(variables, now());
  if (!key.sandbox) return key;
  const message =
    "This is a sandbox, which cannot pair or remove devices. Run the command on one of your own machines.";
  throw new Failure("declined", "sandbox_cannot_pair", message);
}

/** Adds this device's statements, which `decide` makes from the roster as it is under the lock. Gives the new roster. */
export async function declare(
  { variables }: Invocation,
  key: DeviceKey,
  decide: (roster: Roster) => OwnStatement[],
): Promise<Roster> {
  const viewer = viewerOf(key);
  const [, after] = await changePeople(variables, (stored) => {
    const people = withHeard(stored, viewer);
    return withHeard({ ...people, own: [...people.own, ...decide(rosterOf(people, viewer))] }, viewer);
  });
  return rosterOf(after, viewer);
}

/**
 * Runs `work` in the repository at hand, if there is one. The pair is already saved, so a fault is only a warning.
 * Other clones catch up at their next sync.
 */
export async function ifInRepository<T>(
  invocation: Invocation,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T | undefined> {
  try {
    return await withWorkspace(invocation, work);
  } catch (error) {
    const { code, message } = asFailure(error);
    if (code !== "not_a_repository") invocation.terminal.notice(`warning: ${message}`);
    return undefined;
  }
}
