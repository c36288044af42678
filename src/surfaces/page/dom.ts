// Every string reaches the page as a text node, so nothing that a record says can become markup.
import { printable } from "../../core/text.ts";

export type Child = Node | string | false | undefined | Child[];

type Attributes = Record<string, string | number | false | undefined>;

export function nodesOf(child: Child): Node[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child) return [];
  return [typeof child === "string" ? new Text(printable(child)) : child];
}

function filled<Made extends Element>(made: Made, attributes: Attributes, children: Child): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, String(value));
  }
  for (const node of nodesOf(children)) made.append(node);
  return made;
}

/** A string in place of the attributes is the class. */
export function element(tag: string, attributes: string | Attributes, ...children: Child[]): HTMLElement {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return filled(document.createElement(tag), all, children);
}

export function shape(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

export const badge = (tone: Tone, text: string): HTMLElement => element("span", `badge ${tone}`, text);

export const problem = (error: unknown): HTMLElement => element("p", "notice bad", (error as Error).message);

export const loading = (text: string): HTMLElement => element("p", { class: "loading", role: "status" }, text);

export const counted = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
