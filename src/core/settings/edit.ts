// Edits a YAML settings file and keeps its comments. It writes block style, the only one that the original tool reads.
import { SettingsDocument, type SettingsFile } from "./document.ts";

// A static import would be hoisted to the top of the bundle, and every command would load the library.
const { isCollection, isMap, isScalar, isSeq, YAMLSeq } = await import("yaml");

export class SettingsEdit {
  readonly #document: SettingsDocument;
  readonly #lineEnd: string;

  constructor(file: SettingsFile) {
    this.#document = new SettingsDocument(file);
    // A file of comments alone holds a null, which cannot be written out again.
    const { yaml } = this.#document;
    if (!isMap(yaml.contents)) yaml.contents = yaml.createNode({});
    this.#lineEnd = file.text.includes("\r\n") ? "\r\n" : "\n";
  }

  set(path: string[], value: unknown): void {
    const { yaml } = this.#document;
    for (let depth = 1; depth < path.length; depth++) {
      const holder = path.slice(0, depth);
      if (!isMap(yaml.getIn(holder))) yaml.setIn(holder, yaml.createNode({}));
    }
    yaml.setIn(path, value);
    for (let depth = 0; depth <= path.length; depth++) {
      const node = yaml.getIn(path.slice(0, depth), true);
      if (isCollection(node)) node.flow = false;
    }
  }

  /** Makes a list of hex strings hold just what `change` gives. The items that stay keep their comments. */
  changeList(path: string[], digits: number, change: (present: string[]) => string[]): void {
    const { yaml } = this.#document;
    const present = this.#document.hexList(path, digits);
    const found = yaml.getIn(path, true);
    const nodes = isSeq(found) ? found.items : present.map((item) => yaml.createNode(item));
    const byItem = new Map(present.map((item, at) => [item, nodes[at]]));
    const list = isSeq(found) ? found : new YAMLSeq();
    list.items = [...new Set(change(present))].map((item) => {
      const node = byItem.get(item) ?? yaml.createNode(item);
      return isScalar(node) ? Object.assign(node, { type: "PLAIN" }) : node;
    });
    this.set(path, list);
  }

  toString(): string {
    return this.#document.yaml.toString({ lineWidth: 0, flowCollectionPadding: false }).replaceAll("\n", this.#lineEnd);
  }
}
