// Builds the page's elements and updates them in place. Every string reaches the page as a text node, so nothing that
// a record says can become markup.
import { printable } from "../../core/text.ts";

export type Child = Node | string | false | undefined | Child[];

type Attributes = Record<string, string | number | false | undefined>;

function nodesOf(child: Child): Node[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child) return [];
  return [typeof child === "string" ? new Text(printable(child)) : child];
}

function withContent<Made extends Element>(made: Made, attributes: Attributes, children: Child): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, String(value));
  }
  for (const node of nodesOf(children)) made.append(node);
  return made;
}

/** A string in place of the attributes is the class. */
export function element(tag: string, attributes: string | Attributes, ...children: Child[]): HTMLElement {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return withContent(document.createElement(tag), all, children);
}

export function shape(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

/** The widths at which page.css shows either the list or the record, and not both. */
export const narrow = matchMedia("(max-width: 899px)");

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

export const badge = (tone: Tone, text: string): HTMLElement => element("span", `badge ${tone}`, text);

export const problem = (error: unknown): HTMLElement => element("p", "notice bad", (error as Error).message);

export const loading = (text: string): HTMLElement => element("p", { class: "loading", role: "status" }, text);

export const counted = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/** Unfolding and copying set these attributes, and a refresh must not undo that. */
const SET_BY_READER = new Set(["open", "data-outcome"]);

/** Nodes of the same key stand for the same thing. `data-key` tells apart those that may change places. */
const keyOf = (node: Node): string => `${node.nodeName} ${node instanceof HTMLElement && node.dataset.key}`;

function updateNode(shown: Node, wanted: Node): void {
  if (shown.isEqualNode(wanted)) return;
  if (!(shown instanceof Element && wanted instanceof Element)) return void (shown.nodeValue = wanted.nodeValue);
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !SET_BY_READER.has(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) shown.setAttribute(name, value);
  updateChildren(shown, [...wanted.childNodes]);
}

function updateChildren(parent: Element, wanted: Node[]): void {
  const unused = new Map<string, ChildNode[]>();
  for (const node of parent.childNodes) unused.get(keyOf(node))?.push(node) ?? unused.set(keyOf(node), [node]);
  const kept = wanted.map((node) => unused.get(keyOf(node))?.shift());
  for (const node of [...unused.values()].flat()) node.remove();
  let next: Node | null = parent.firstChild;
  for (const [at, node] of wanted.entries()) {
    const shown = kept[at];
    if (shown) updateNode(shown, node);
    if (shown === next) next = next.nextSibling;
    else parent.insertBefore(shown ?? node, next);
  }
}

/**
 * Changes only what differs, so that a refresh keeps the focus, the selected text and whatever is scrolled or unfolded.
 * An element that stays does not get its replacement's listeners, so input.ts handles all clicks on the document.
 */
export function update(parent: Element, ...children: Child[]): void {
  const focused = document.activeElement as HTMLElement | null;
  updateChildren(parent, nodesOf(children));
  // An element loses the focus when it is moved.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}

/**
 * Runs `change`, then scrolls so that the rows in view are where they were. At the top, what is new comes into view.
 */
export function keepingPlace(change: () => void): void {
  const rows = scrollY > 0 ? [...document.querySelectorAll("#list li")] : [];
  const before = rows.map((row) => ({ row, top: row.getBoundingClientRect().top }))
    .filter(({ top }) => top > 0 && top < innerHeight);
  change();
  // One line may have gone to the top of the list, so the page follows what most rows did.
  const moves = before.filter(({ row }) => row.isConnected)
    .map(({ row, top }) => row.getBoundingClientRect().top - top).sort((a, b) => a - b);
  const move = moves[Math.floor(moves.length / 2)];
  if (move) scrollBy(0, move);
}

const OUTCOME_SHOWN_MS = 2000;

/** A command to run in a terminal, with a button that copies it. */
export function command(text: string): HTMLElement {
  const button = element("button", { "data-action": "copy", "aria-label": `Copy ${text}` }, "Copy");
  return element("div", { class: "command", "data-key": text }, element("code", "", text), button);
}

/** If the browser denies access to the clipboard, the command is left selected for the reader to copy. */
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
