// Pairs this device with another of this person's, or with a teammate's. Neither needs a repository.
import * as v from "valibot";
import { cited } from "../../core/briefing/phrases.ts";
import { Failure } from "../../core/failure.ts";
import { type CodeFault, type PairedDevice, readPairCode } from "../../core/pair-code.ts";
import { introduction, type Pairing } from "../../core/people/decide.ts";
import { shortKey } from "../../core/people/handed.ts";
import type { Roster } from "../../core/people/roster.ts";
import { isIntroduction, type OwnStatement } from "../../core/people/statements.ts";
import { lines, type Paint, shellWord } from "../../core/text.ts";
import { randomHex } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { hasHadPrivateWork } from "../../workspace/state/private-work.ts";
import { currentTrust } from "../../workspace/trust/current.ts";
import { refreshOffers } from "../offers/offers.ts";
import { codeOf, nameOf, ThisDevice } from "./device.ts";
import { declare, ifInRepository, keyThatPairs, Pair, pairView, TeammateView, teammateViews } from "./pairs.ts";

export const Paired = v.object({
  ...ThisDevice,
  /** The device whose code was given. */
  paired: v.optional(Pair),
  /** The teammate whose device that is, and a name by which they might know this person. */
  teammate: v.optional(TeammateView),
  own_name: v.optional(v.string()),
  /** It was not paired before. */
  changed: v.optional(v.boolean()),
  /** The repository at hand has retired its key. */
  retired: v.optional(v.boolean()),
  /** The clone at hand has private work, which the next sync shares with that device. */
  private_work: v.optional(v.boolean()),
  /** Other devices or teammates are to hear of this pair. */
  needs_sync: v.optional(v.boolean()),
});
export type Paired = v.InferOutput<typeof Paired>;

const COPY_AGAIN = "Run majordomus pair on the other machine, and paste the whole line that it prints.";

const FAULTS: Record<CodeFault, string> = {
  not_a_code: "That is no device's code: a code starts with mj1.",
  bare_key: "That is a key, not a device's code.",
  mistyped: "That code is mistyped or cut short: its checksum does not hold.",
};

async function deviceOf(pasted: string): Promise<PairedDevice> {
  const read = await readPairCode(pasted);
  if (!("fault" in read)) return read;
  throw new Failure("usage", "pair_code_invalid", `${FAULTS[read.fault]} Nothing was paired. ${COPY_AGAIN}`);
}

/** Pasting the wrong line must not give a teammate all of this person's private work, or a sandbox every repository. */
function refuseOtherRole({ own, theirs }: Roster, { kind, key }: Pairing): void {
  const role = own.get(key)?.kind ?? (theirs.has(key) ? "teammate" : kind);
  if (role === kind) return;
  const what = role === "teammate"
    ? `a device of your teammate ${cited(theirs.get(key)!, 64)}`
    : `a ${role} of your own`;
  const name = role === "teammate" ? shellWord(theirs.get(key)!) : shortKey(key);
  const remedy = `If that is wrong, first run majordomus pair --remove ${name}`;
  throw new Failure("declined", "pair_has_other_role", `That is ${what}, so nothing was paired. ${remedy}`);
}

/** None when this device has said just that before. */
function newIntroduction(roster: Roster, self: string, pairing: Pairing): OwnStatement[] {
  const made = introduction(roster, self, pairing, randomHex(32));
  const last = roster.statements.filter(isIntroduction).findLast(({ by, key }) => by === self && key === pairing.key);
  const isSame = last && (["kind", "name", "label", "undoes", "knows"] as const)
    .every((member) => String(last[member]) === String(made[member]));
  return isSame ? [] : [made];
}

/** Gives this device's code. With another's, it trusts that device first: as this person's own, or as a teammate's. */
export async function pair(invocation: Invocation, input: { code?: string; teammate?: string }): Promise<Paired> {
  if (input.teammate !== undefined && input.code === undefined) {
    const remedy = "Give a name, and then the code that majordomus pair prints on their machine.";
    throw new Failure("usage", "usage", `--teammate needs two words. ${remedy}`);
  }
  const other = input.code === undefined ? undefined : await deviceOf(input.code);
  const own = await keyThatPairs(invocation);
  const result = { code: await codeOf(own), device: own.device, public_key: own.publicKey };
  if (!other) return result;
  const { key, label } = other;
  if (key === own.publicKey) {
    throw new Failure("usage", "pair_code_own", `That is this device's own code. ${COPY_AGAIN}`);
  }
  let changed = false;
  const roster = await declare(invocation, own, (before) => {
    const isNamed = (name: string): boolean => name.toLowerCase() === input.teammate?.toLowerCase();
    const pairing: Pairing = input.teammate === undefined
      ? { kind: "device", key, name: label }
      : { kind: "teammate", key, name: [...before.theirs.values()].find(isNamed) ?? input.teammate, label };
    refuseOtherRole(before, pairing);
    changed = !before.own.has(key) && !isNamed(before.theirs.get(key) ?? "");
    return newIntroduction(before, own.publicKey, pairing);
  });
  const here = await ifInRepository(invocation, async (workspace) => {
    await refreshOffers(workspace);
    const { retired } = (await currentTrust(workspace)).list;
    return {
      retired: retired.has(key),
      isPrivate: hasHadPrivateWork(workspace),
      user: workspace.config.get("user.name"),
    };
  });
  const teammate = (await teammateViews(roster)).find(({ name }) => name === roster.theirs.get(key));
  return {
    ...result,
    paired: await pairView({ key, name: label }),
    teammate,
    own_name: teammate && (here?.user || invocation.variables.USER || nameOf(own.device)),
    changed,
    retired: here?.retired || undefined,
    private_work: !teammate && here?.isPrivate || undefined,
    needs_sync: changed && roster.own.size + roster.paired.size > 1 || undefined,
  };
}

export function describePairing(result: Paired, paint: Paint): string {
  const { code, device, paired, teammate, own_name, changed, retired, private_work, needs_sync } = result;
  const command = `  ${
    paint("bold", `majordomus pair ${teammate ? `--teammate ${shellWord(own_name!)} ` : ""}${code}`)
  }`;
  if (!paired) {
    return lines(
      `This device is ${nameOf(device)}. To trust it on your other machine, run there:`,
      command,
      "A colleague runs it with --teammate NAME before the code.",
    );
  }
  const outcome = changed ? "Paired" : "Already paired";
  const name = nameOf(paired);
  return lines(
    teammate
      ? `${outcome} with your teammate ${cited(teammate.name, 64)}, on ${
        teammate.devices.map(nameOf).join(", ")
      }. They read `
        + `none of your private work until you hand it to them with majordomus leave --to ${shellWord(teammate.name)}.`
      : `${outcome} with ${name}: this machine trusts its work as yours, in all your repositories.`,
    retired && paint("yellow", "This repository has retired its key, so here its records stay refused."),
    changed && (needs_sync || private_work) && (teammate
      ? "Run majordomus sync here, which tells your other devices and theirs of each other."
      : `Run majordomus sync here, which gives ${name} your unfinished work and tells your other devices of it.`),
    teammate
      ? "Unless they already have, they run this, with any name for you:"
      : `Unless you already have, run this on ${name}, so that it trusts this machine too:`,
    command,
  );
}
