// The results of the commands about devices and trust, and what a person is told of them.
import * as v from "valibot";
import { deviceName } from "../../core/device-name.ts";
import { DeviceView } from "../../core/record/view.ts";
import { lines, oneLine, type Paint } from "../../core/text.ts";

/** The file that holds the change, and whether this command had to write it. */
export const Edited = { file: v.string(), changed: v.boolean() };
export type Edited = v.InferOutput<v.ObjectSchema<typeof Edited, undefined>>;

export const Signer = v.object({
  public_key: v.string(),
  node: v.string(),
  label: v.optional(v.string()),
  trust: v.picklist(["trusted", "untrusted", "undeclared", "retired"]),
  this_device: v.boolean(),
  mine: v.boolean(),
  paired: v.boolean(),
  /** Its trust comes from a change in this clone that the default branch does not have. */
  unmerged: v.boolean(),
  records: v.number(),
});
export type Signer = v.InferOutput<typeof Signer>;

export const Signers = v.object({ policy: v.picklist(["none", "listed", "tofu"]), keys: v.array(Signer) });
export type Signers = v.InferOutput<typeof Signers>;

export const Pair = v.object({ public_key: v.string(), node: v.string(), label: v.string() });
export type Pair = v.InferOutput<typeof Pair>;

/** This device, and the code by which another pairs with it. */
export const ThisDevice = { device: DeviceView, public_key: v.string(), code: v.string() };

export const Paired = v.object({
  ...ThisDevice,
  /** The device whose code was given. */
  paired: v.optional(Pair),
  /** It was not paired before. */
  changed: v.optional(v.boolean()),
  /** The repository at hand has retired its key. */
  retired: v.optional(v.boolean()),
  /** The clone at hand has private work, which that device cannot read until it is published again. */
  private_work: v.optional(v.boolean()),
});
export type Paired = v.InferOutput<typeof Paired>;

export function mergeAdvice(...edits: { file: string; changed: boolean }[]): string {
  const files = edits.filter(({ changed }) => changed).map(({ file }) => file).join(" and ");
  return files
    ? `It holds in this clone now. Commit ${files}: others get it once it is merged into the default branch.`
    : "No file needed to change.";
}

export const nameOf = ({ label }: { label: string }): string => oneLine(deviceName(label));

export function describePairing(
  { code, device, paired, changed, retired, private_work }: Paired,
  paint: Paint,
): string {
  const command = `  ${paint("bold", `majordomus pair ${code}`)}`;
  if (!paired) {
    return lines(`This device is ${nameOf(device)}. To trust it on your other machine, run there:`, command);
  }
  const name = nameOf(paired);
  return lines(
    `${
      changed ? "Paired" : "Already paired"
    } with ${name}: this machine trusts its work as yours, in all your repositories.`,
    retired && paint("yellow", "This repository has retired its key, so here its records stay refused."),
    changed && private_work
      && `Private handovers from now on are for ${name} too. To send it the current one, run majordomus leave.`,
    `Unless you already have, run this on ${name}, so that it trusts this machine too:`,
    command,
  );
}
