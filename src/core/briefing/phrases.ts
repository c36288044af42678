// Wording that the briefing, the banner and the commands that show a record share.
import { clip, count, oneLine, plainLines, quoted, short } from "../text.ts";
import { describeAge } from "../time.ts";
import type { Labelled, Travel, WaitingOffer } from "./facts.ts";

/** Someone's words, kept to one bounded line. */
export const brief = (text: string, most = 200): string => clip(oneLine(text), most);

/** The same inside one of our sentences, where quotation marks set it off. */
export const cited = (text: string, most = 80): string => JSON.stringify(brief(text, most));

export const quotation = (text: string): string[] => quoted(plainLines(text).trim()).split("\n");

/** The first `most` items, then a count of the others. */
export function firstOf(items: string[], most: number): string[] {
  return items.length <= most ? items : [...items.slice(0, most), `and ${items.length - most} more`];
}

export function describePlace(branch: string | undefined, head: string | undefined, changed: number): string {
  const where = branch === undefined ? "detached HEAD" : `branch ${brief(branch, 120)}`;
  const tree = changed > 0 ? `dirty (${count(changed, "changed file")})` : "clean";
  return `${where} ${head ? `at ${short(head)}` : "with no commit"}, working tree ${tree}`;
}

export const describeLabels = ({ divergence, freshness, age_minutes }: Labelled): string =>
  `${divergence}, ${freshness}, ${describeAge(age_minutes)}`;

const SIGNERS: Record<string, string> = {
  this_device: "signed by this device",
  trusted: "signer trusted",
  undeclared: "signer not checked, as no trust list exists",
};

export function describeOrigin({ device, trust = "", derived }: Labelled): string {
  if (device === undefined) return derived ? "derived here from git and the ledger" : "written in this clone";
  const signer = Object.hasOwn(SIGNERS, trust) ? SIGNERS[trust] : "signer unknown";
  return `${derived ? "derived on and " : ""}resumed from device ${cited(device, 64)}, ${signer}`;
}

export function describeOffer({ record, device, branch, task, age_minutes }: WaitingOffer): string {
  const about = `${branch ? ` on ${cited(branch)}` : ""}${task ? `, task ${cited(task)}` : ""}`;
  return `${short(record)} from device ${cited(device, 64)}${about}, ${describeAge(age_minutes)}`;
}

/** What another checkout has done with this one's work, if anything. */
export function describeOvertaking({ movedOn, completed }: Travel, command = "majordomus"): string[] {
  if (movedOn) {
    return [`This work has moved on elsewhere: record ${describeOffer(movedOn)}. \`${command} arrive\` takes it up.`];
  }
  if (!completed) return [];
  const { record, device } = completed;
  return [
    `The task of this branch's shared work was completed on device ${cited(device, 64)}, in record ${short(record)}.`,
  ];
}
