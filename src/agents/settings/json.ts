// An agent's JSON settings, edited by splicing. jsonc-parser's own edits reformat the neighbouring lines and drop the
// comments beside what they remove.
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Failure } from "../../core/failure.ts";
import { NOT_UTF8 } from "../../core/text.ts";

export type Path = (string | number)[];

const endOf = (node: Node): number => node.offset + node.length;

export class JsonSettings {
  readonly #name: string;
  text: string;

  constructor(name: string, text: string | undefined) {
    this.#name = name;
    this.text = text?.trim() ? text : "{}\n";
    if (this.text.includes("\0")) this.#refuse(0, NOT_UTF8);
    this.#root();
  }

  #refuse(offset: number, cause: string): never {
    const line = this.text.slice(0, offset).split("\n").length;
    throw new Failure("declined", "agent_settings_invalid", `${this.#name}, line ${line}: ${cause}. Mend it first.`);
  }

  #root(): Node {
    const errors: ParseError[] = [];
    // A space in place of a byte-order mark keeps every offset.
    const root = parseTree(this.text.replace(/^\ufeff/, " "), errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    if (errors[0]) this.#refuse(errors[0].offset, `this is not valid JSON (${printParseErrorCode(errors[0].error)})`);
    return root?.type === "object" ? root : this.#refuse(root?.offset ?? 0, "the file must hold a JSON object");
  }

  /** Of a member given twice the last counts, as it does for the agent. */
  #node(path: Path): Node | undefined {
    return path.reduce<Node | undefined>((node, key) => {
      if (typeof key === "number") return node?.type === "array" ? node.children![key] : undefined;
      if (node?.type !== "object") return undefined;
      return node.children!.map((property) => property.children!).findLast(([name]) => name.value === key)?.[1];
    }, this.#root());
  }

  get(path: Path): unknown {
    const node = this.#node(path);
    return node && getNodeValue(node);
  }

  #splice(from: number, to: number, text = ""): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
  }

  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  /** The object or list at `path`, made if it is absent or null. */
  #container(path: Path, type: "object" | "array"): Node {
    const node = this.#node(path);
    if (node?.type === type) return node;
    if (!node) this.add(path, type === "array" ? [] : {});
    else if (node.type === "null") this.#splice(node.offset, endOf(node), type === "array" ? "[]" : "{}");
    else this.#refuse(node.offset, `${path.join(".")} must be ${type === "array" ? "a list" : "an object"}`);
    return this.#node(path)!;
  }

  #insert(container: Node, depth: number, lead: string, value: unknown): void {
    const unit = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
    const newLine = (this.text.includes("\r\n") ? "\r\n" : "\n") + unit.repeat(depth);
    const item = newLine + unit + lead + JSON.stringify(value, null, unit).replaceAll("\n", newLine + unit);
    const last = container.children!.at(-1);
    if (!last) {
      const inside = this.text.slice(container.offset + 1, endOf(container) - 1).trimEnd();
      return this.#splice(container.offset + 1 + inside.length, endOf(container) - 1, item + newLine);
    }
    // A comment at the end of the last line stays with that line.
    const comma = this.#commaAfter(last);
    const after = comma === undefined ? endOf(last) : comma + 1;
    const at = after + (/^[ \t]*\/\/[^\r\n]*/.exec(this.text.slice(after))?.[0].length ?? 0);
    this.#splice(at, at, comma === undefined ? item : `${item},`);
    if (comma === undefined) this.#splice(after, after, ",");
  }

  /** Adds a member that is not there yet. */
  add(path: Path, value: unknown): void {
    const parent = path.slice(0, -1);
    this.#insert(this.#container(parent, "object"), parent.length, `${JSON.stringify(path.at(-1))}: `, value);
  }

  /** Replaces a value that is there. */
  set(path: Path, value: string): void {
    const node = this.#node(path)!;
    this.#splice(node.offset, endOf(node), JSON.stringify(value));
  }

  append(path: Path, value: unknown): void {
    this.#insert(this.#container(path, "array"), path.length, "", value);
  }

  remove(path: Path): void {
    const value = this.#node(path)!;
    const node = value.parent!.type === "property" ? value.parent! : value;
    const siblings = node.parent!.children!;
    const previous = siblings[siblings.indexOf(node) - 1];
    const [after, before] = [this.#commaAfter(node), previous && this.#commaAfter(previous)];
    if (after !== undefined) this.#splice(after, after + 1);
    const lead = this.text.slice(0, node.offset).trimEnd();
    // Joining the lines would put what follows into a comment that ends the line before.
    const keepsBreak = /\/\/.*$/.test(lead) && !/^[ \t]*\r?\n/.test(this.text.slice(endOf(node)));
    this.#splice(keepsBreak ? node.offset : lead.length, endOf(node));
    if (after === undefined && before !== undefined) this.#splice(before, before + 1);
  }

  /** Removes the object or list at `path`, and then each around it, while it holds nothing, not even a comment. */
  prune(path: Path): void {
    const node = path.length > 0 ? this.#node(path) : undefined;
    if (!node || !/^[[{]\s*[\]}]$/.test(this.text.slice(node.offset, endOf(node)))) return;
    this.remove(path);
    this.prune(path.slice(0, -1));
  }

  /** The text, or undefined when no more than `header` is left. */
  remains(header: object = {}): string | undefined {
    return ["{}", JSON.stringify(header)].includes(this.text.replace(/\s/g, "")) ? undefined : this.text;
  }
}
