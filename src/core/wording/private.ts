// What is said of private records.
import { brief, cited } from "../briefing/phrases.ts";
import { describePrivate } from "../private/cover.ts";
import type { Locked } from "../results/store.ts";
import { firstOf } from "../text.ts";
import { deviceName } from "./device-name.ts";

/** For a device that cannot read one. It cannot know whether the signer is this person's own. */
export function howToBecomeReader(device: string, command = "majordomus"): string {
  return `If ${
    cited(deviceName(device), 64)
  } is yours, run \`${command} pair\` here. On that device, run the command that it prints, `
    + `and then \`${command} leave\`.`;
}

export function describeLocked({ device, branch, readers }: Locked, command?: string): string {
  const work = `Work from ${cited(deviceName(device), 64)}${branch ? ` on ${cited(branch)}` : ""}`;
  return `${work} is ${describePrivate(readers)}, and this one is not among them. ${
    howToBecomeReader(device, command)
  }`;
}

/** `readers` are their names, this device's first. */
export function describeReaders([own, ...others]: string[]): string {
  const names = others.map((name) => brief(deviceName(name), 40));
  return names.length > 0
    ? `It is private. It can be read by this device (${brief(deviceName(own), 40)}) and by ${names.join(", ")}.`
    : "It is private, and only this device can read it. To add another, run majordomus pair there.";
}

export function describeUnconfirmed(names: string[]): string {
  return `The repository proposes more readers, who cannot read this record: ${firstOf(names, 8).join(", ")}. `
    + "To add them, run majordomus leave --accept-readers.";
}
