// The two lists to choose between, the search box, and the branches and devices.
import { clip, oneLine } from "../../core/text.ts";
import { address, endGesture, go, urlOf } from "./address.ts";
import { knownFilterChoices } from "./api.ts";
import { deviceName, type Signer } from "./devices.ts";
import { byId, element, narrow, update } from "./dom.ts";

const MOST_DEVICES = 12;
const MOST_BRANCHES = 1000;

const searchBox = byId<HTMLInputElement>("words");
const branchMenu = byId<HTMLSelectElement>("branch");

function tab(list: string, name: string): HTMLElement {
  return element("a", { href: urlOf({ list, record: "" }), "aria-current": address().list === list && "page" }, name);
}

function deviceChip(signer: Signer): HTMLElement {
  const { node } = signer.device;
  const pressed = String(node === address().device);
  const attributes = { class: "chip", "data-action": "device", "data-key": node, "aria-pressed": pressed };
  return element("button", attributes, deviceName(signer));
}

export function showFilter(): void {
  const { words, branch, device } = address();
  const { devices, branches } = knownFilterChoices();
  const chips = devices.toSorted((a, b) => Number(a.whose === "untrusted") - Number(b.whose === "untrusted"))
    .filter((signer, at) => at < MOST_DEVICES || signer.device.node === device);
  const options = [...new Set(["", ...branches.slice(0, MOST_BRANCHES), branch])]
    .map((value) => element("option", { value, "data-key": value }, clip(oneLine(value), 48) || "All branches"));
  update(byId("tabs"), tab("", "Handovers"), tab("decisions", "Decisions"));
  update(byId("devices"), chips.map(deviceChip));
  update(branchMenu, options);
  if (branchMenu.value !== branch) branchMenu.value = branch;
  if (searchBox.value !== words) searchBox.value = words;
}

export function listenToFilter(): void {
  searchBox.oninput = () => go({ words: searchBox.value, record: "" }, {}, "typing");
  // On a small screen the results would be below the fold, or under the keyboard.
  searchBox.onfocus = () => narrow.matches && byId("tabs").scrollIntoView();
  searchBox.onblur = endGesture;
  branchMenu.onchange = () => go({ branch: branchMenu.value, record: "" });
}
