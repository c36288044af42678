// Every string reaches the page as a text node, so nothing that a record says can become markup.
import { printable } from "../../core/text.ts";

export type Child = Node | string | false | undefined | Child[];

function nodes(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return typeof child === "string" ? [printable(child)] : child ? [child] : [];
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...nodes(children));
  return parent;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = fill(document.createElement(tag), children);
  if (className) made.className = className;
  return made;
}

export function shape(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const made = fill(document.createElementNS("http://www.w3.org/2000/svg", tag), children);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(element("button", className, children), { onclick });
}

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

export type Tone = "plain" | "good" | "warn" | "bad";

export const badge = (tone: Tone, text: string): HTMLElement => element("span", `badge ${tone}`, text);

export const problem = (error: unknown): HTMLElement => element("p", "notice bad", (error as Error).message);

export const counted = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
