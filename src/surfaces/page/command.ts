// A command to run in a terminal, and the button that copies it.
import { element } from "./dom.ts";

const OUTCOME_SHOWN_MS = 2000;

export function command(text: string): HTMLElement {
  const button = element("button", { "data-action": "copy", "aria-label": `Copy ${text}` }, "Copy");
  return element("div", { class: "command", "data-key": text }, element("code", "", text), button);
}

/** Where the browser keeps the clipboard from the page, the command is left selected for the reader to copy. */
export async function copyCommand(button: HTMLElement): Promise<void> {
  const code = button.previousElementSibling!;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.dataset.outcome = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    button.dataset.outcome = "Selected";
  }
  setTimeout(() => delete button.dataset.outcome, OUTCOME_SHOWN_MS);
}
