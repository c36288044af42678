// A device's name and colour. Both go by its key, since any device may call itself `laptop`.
import { signerName } from "../../core/record/wording.ts";
import type { PlacedView } from "../../features/browse/results.ts";
import { badge, element, type Tone } from "./dom.ts";

export type Signer = Pick<PlacedView, "device" | "whose" | "person">;

const OTHER_HUES = 5;
const FEWEST_DIGITS = 4;

const hues = new Map<string, string>();
const nodesByLabel = new Map<string, Set<string>>();

const shownLabel = ({ device, person }: Signer): string => signerName(device.label, person);
const labelAsRead = (signer: Signer): string => shownLabel(signer).normalize("NFKC").toLowerCase();

/** Takes all the store's devices in their own order, so that no colour depends on which of them a filter shows. */
export function learnDevices(signers: Signer[]): void {
  for (const signer of signers) {
    hueOf(signer);
    const label = labelAsRead(signer);
    nodesByLabel.set(label, (nodesByLabel.get(label) ?? new Set<string>()).add(signer.device.node));
  }
}

/** A class for the device's colour. */
export function hueOf({ device: { node }, whose }: Signer): string {
  if (whose === "untrusted") return "foreign";
  if (whose === "this_device") return "hue0";
  if (!hues.has(node)) hues.set(node, `hue${1 + hues.size % OTHER_HUES}`);
  return hues.get(node)!;
}

/** When several devices share a label, enough digits of this one's id to tell them apart. */
function distinguishingDigits(signer: Signer): string | undefined {
  const { node } = signer.device;
  const others = [...nodesByLabel.get(labelAsRead(signer)) ?? []].filter((other) => other !== node);
  if (others.length === 0) return undefined;
  let digits = FEWEST_DIGITS;
  while (others.some((other) => other.startsWith(node.slice(0, digits)))) digits++;
  return node.slice(0, digits);
}

/**
 * A label is the device's own claim, so one that is not the reader's says whose it is wherever it is named. The name
 * that the reader gave a teammate says that already.
 */
const OWNERS: Partial<Record<Signer["whose"], [Tone, string]>> = {
  teammate: ["plain", "team"],
  unchecked: ["warn", "unchecked"],
  untrusted: ["bad", "untrusted"],
};

export function deviceName(signer: Signer): HTMLElement {
  const digits = distinguishingDigits(signer);
  const label = element("bdi", "", shownLabel(signer));
  const owner = signer.person === undefined && OWNERS[signer.whose];
  const name = [label, digits && element("small", "", ` ${digits}`)];
  return element("span", `device ${hueOf(signer)}`, name, owner && badge(...owner));
}
