// The search box, and the branches and devices to choose among.
import type { RecordView } from "../../core/record/view.ts";
import { clip, oneLine } from "../../core/text.ts";
import type { LogInput } from "../../operations/views/selection.ts";
import { button, byId, element } from "./dom.ts";
import { deviceName } from "./marks.ts";

const MOST_DEVICES = 8;
const MOST_BRANCHES = 1000;

export class Filter {
  readonly #search = byId<HTMLInputElement>("grep");
  readonly #branch = byId<HTMLSelectElement>("branch");
  readonly #branches = new Set<string>();
  readonly #chips = new Map<string, HTMLElement>();
  readonly #changed: () => void;
  #device?: string;

  constructor(changed: () => void) {
    this.#changed = this.#search.oninput = this.#branch.onchange = changed;
  }

  get input(): LogInput {
    return { grep: this.#search.value.trim(), branch: this.#branch.value, device: this.#device };
  }

  get isSet(): boolean {
    return Object.values(this.input).some(Boolean);
  }

  /** Adds the branches and devices of `records` to the choices. */
  offer(records: RecordView[]): void {
    for (const record of records) {
      const { branch, device: { node } } = record;
      if (branch && !this.#branches.has(branch) && this.#branches.size < MOST_BRANCHES) {
        this.#branches.add(branch);
        this.#branch.append(Object.assign(element("option", "", clip(oneLine(branch), 48)), { value: branch }));
      }
      if (this.#chips.has(node) || this.#chips.size === MOST_DEVICES) continue;
      const chip = Object.assign(button("chip", () => this.#toggle(node), deviceName(record)), {
        ariaPressed: "false",
      });
      this.#chips.set(node, byId("devices").appendChild(chip));
    }
  }

  #toggle(node: string): void {
    this.#device = this.#device === node ? undefined : node;
    for (const [other, chip] of this.#chips) chip.ariaPressed = String(other === this.#device);
    this.#changed();
  }
}
