// A YAML settings file. Every scalar is read as text, so that a key of digits is never taken for a number.
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { Failure } from "../failure.ts";
import { suggestion } from "../suggest.ts";
import { clip, plainLines } from "../text.ts";

export interface SettingsFile {
  /** The path, and the branch that it was read from, as a message should say it. */
  name: string;
  text: string;
}

const MOST_CHARACTERS = 4 * 1024 * 1024;

type Path = string[];

export class SettingsDocument {
  readonly yaml: Document;
  readonly #name: string;
  readonly #lines = new LineCounter();

  constructor({ name, text }: SettingsFile) {
    this.#name = name;
    if (text.length > MOST_CHARACTERS) throw this.#fault(0, "the file is over 4 MiB");
    this.yaml = parseDocument(plainLines(text), { schema: "failsafe", lineCounter: this.#lines });
    const [error] = this.yaml.errors;
    // The parser's own message quotes the line, which may hold a secret.
    if (error) {
      throw this.#fault(error.pos[0], `this is not valid YAML (${error.code.toLowerCase().replaceAll("_", " ")})`);
    }
    this.keys([]);
  }

  #fault(offset: number, cause: string): Failure {
    const line = Math.max(1, this.#lines.linePos(offset).line);
    const message = `${this.#name}, line ${line}: ${
      cause.replace(/[^.?]$/, "$&.")
    } Mend it, then run the command again.`;
    return new Failure("internal", "settings_invalid", message);
  }

  #faultAt(node: unknown, cause: string): Failure {
    return this.#fault(isNode(node) ? node.range?.[0] ?? 0 : 0, cause);
  }

  /** Undefined for a key that is absent or left empty. */
  #node(path: Path): unknown {
    if (path.length > 0) this.keys(path.slice(0, -1));
    const node = path.length === 0 ? this.yaml.contents : this.yaml.getIn(path, true);
    return isScalar(node) && /^(|~|null)$/.test(String(node.value ?? "")) ? undefined : node ?? undefined;
  }

  /** The keys of a mapping. With `known`, any other key is an error that suggests the right one. */
  keys(path: Path, known?: readonly string[]): string[] {
    const node = this.#node(path);
    if (node === undefined) return [];
    if (!isMap(node)) throw this.#faultAt(node, `${path.join(".") || "the file"} must hold \`key: value\` lines`);
    return node.items.map(({ key }) => {
      const name = String(key);
      if (!known || known.includes(name)) return name;
      throw this.#faultAt(
        key,
        `there is no setting ${[...path, clip(name, 20)].join(".")}. ${suggestion(name, known)}`,
      );
    });
  }

  #matching(node: unknown, path: Path, form: RegExp, expected: string): string {
    const text = isScalar(node) ? String(node.value).trim() : undefined;
    if (text === undefined || !form.test(text)) throw this.#faultAt(node, `${path.join(".")} must be ${expected}`);
    return text;
  }

  text(path: Path, form: RegExp, expected: string): string | undefined {
    const node = this.#node(path);
    return node === undefined ? undefined : this.#matching(node, path, form, expected);
  }

  /** A list of hex strings of one length, in lower case. One written without its dash counts as a list of one. */
  hexList(path: Path, digits: number): string[] {
    const node = this.#node(path);
    const form = new RegExp(`^[0-9a-f]{${digits}}$`, "i");
    return (isSeq(node) ? node.items : node === undefined ? [] : [node])
      .map((item) => this.#matching(item, path, form, `a list whose items are ${digits} hex digits`).toLowerCase());
  }

  switch(path: Path): boolean | undefined {
    const text = this.text(path, /^(true|false|yes|no|on|off)$/i, "true or false");
    return text === undefined ? undefined : /^(true|yes|on)$/i.test(text);
  }

  wholeNumber(path: Path): number | undefined {
    const text = this.text(path, /^(\d{1,12}|\d{1,3}([,_ ]\d{3}){1,3})$/, "a whole number");
    return text === undefined ? undefined : Number(text.replace(/\D/g, ""));
  }

  /** Refuses the value at `path` for a reason that its form does not show. */
  refuse(path: Path, cause: string): never {
    throw this.#faultAt(this.#node(path), `${path.join(".")} ${cause}`);
  }
}
