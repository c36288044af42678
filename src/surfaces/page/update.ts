// Changes only what differs, so that a refresh keeps the focus, the selected text and whatever is scrolled or unfolded.
// An element that stays keeps no listener of its replacement, so all clicks are handled in clicks.ts.
import { type Child, nodesOf } from "./dom.ts";

/** The reader sets these, by unfolding and by copying. */
const READERS_OWN = new Set(["open", "data-outcome"]);

/** Nodes of the same key stand for the same thing. `data-key` tells apart those that may change places. */
const keyOf = (node: Node): string => `${node.nodeName} ${node instanceof HTMLElement && node.dataset.key}`;

function updateNode(shown: Node, wanted: Node): void {
  if (shown.isEqualNode(wanted)) return;
  if (!(shown instanceof Element && wanted instanceof Element)) return void (shown.nodeValue = wanted.nodeValue);
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !READERS_OWN.has(name)) shown.removeAttribute(name);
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

export function update(parent: Element, ...children: Child[]): void {
  const focused = document.activeElement as HTMLElement | null;
  updateChildren(parent, nodesOf(children));
  // An element loses the focus when it is moved.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}
