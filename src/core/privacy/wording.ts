// What is said of private records.
import { cited, citedDevice } from "../briefing/phrases.ts";
import { describePrivate } from "../codec/content.ts";
import { deviceName } from "../device-name.ts";
import type { HeldBack, Locked } from "../lineage/views.ts";
import { count, firstOf, shellWord, short } from "../text.ts";

/** Unless the two are paired, this device cannot know whether the signer is this person's own. */
export function describeLocked({ device, branch, readers, is_paired }: Locked, command = "majordomus"): string {
  const name = citedDevice(device);
  const work = `Work from ${name}${branch ? ` on ${cited(branch)}` : ""}`;
  const remedy = is_paired
    ? `Run \`${command} sync\` on a device that can read it, and then here. If \`${command} pair --list\` there lacks this `
      + `device, first run there what \`${command} pair\` prints here.`
    : `If ${name} is yours, run \`${command} pair\` here. On that device, run the command that it prints, and then `
      + `\`${command} sync\`.`;
  return `${work} is ${describePrivate(readers)}, and this one is not among them. ${remedy}`;
}

/** `names` are those of trusted devices that are no readers. */
export function describeLeftOut(names: string[], command = "majordomus"): string {
  const devices = firstOf(names.map((name) => cited(deviceName(name), 40)), 3).join(", ");
  const which = names.length > 1 ? "one of them" : "that device";
  return `Automatic sync encrypts what this device sends, and ${devices} cannot read it. If ${which} is yours, run `
    + `\`${command} pair\` there, run the command that it prints here, and then \`${command} sync\`.`;
}

export function describeHeldBackCount(records: number, command = "majordomus"): string {
  const held = count(records, "record");
  return `Held back because not encrypted: ${held}. \`${command} status\` says how to send or drop each.`;
}

const STAYS: Record<HeldBack["why"], string> = {
  private: "this clone is private",
  required: "the repository requires privacy",
  other_url: "it neither came from the remote's present URL nor was left for it",
};

/** Why it stays, then a line for each thing that a person can do. */
export function describeHeldBack({ record, branch, has_code, why, remote }: HeldBack): string[] {
  const id = short(record);
  const send = `majordomus sync --release --record ${id}${remote ? ` --remote ${shellWord(remote)}` : ""}`;
  return [
    `Record ${id}${branch ? ` on ${cited(branch)}` : ""} is not encrypted, and waits here because ${STAYS[why]}.`,
    ...why === "required" ? [] : [`To send it in clear${has_code ? ", with its code" : ""}: \`${send}\``],
    `To drop it: \`majordomus continuity dismiss ${id}\``,
  ];
}

export function describeUnconfirmed(names: string[]): string {
  return `The repository proposes more readers, who cannot read this record: ${firstOf(names, 8).join(", ")}. `
    + "To add them, run majordomus leave --accept-readers.";
}
