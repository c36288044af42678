// An operation's input members as the command line spells them.
import type * as v from "valibot";
import type { Operation } from "../../operations/operation.ts";

export interface Member {
  name: string;
  /** `--new-line`, or `TITLE` for an argument. */
  spelling: string;
  type: "boolean" | "number" | "string" | "array";
  positional: boolean;
  required: boolean;
  description: string;
  placeholder: string;
  choices?: string[];
}

/** The parts of valibot's schemas and actions that say what a member is. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  pipe?: Shape[];
  options?: string[];
  description?: string;
  title?: string;
}

function layers(shape: Shape): Shape[] {
  return [shape, ...[shape.wrapped ?? shape.item ?? [], shape.pipe ?? []].flat().flatMap(layers)];
}

function member(name: string, schema: v.ObjectEntries[string], positional: boolean): Member {
  const all = layers(schema as Shape);
  const has = (type: string): boolean => all.some((layer) => layer.type === type);
  const placeholder = all.find((layer) => layer.title)?.title ?? name.toUpperCase();
  return {
    name,
    spelling: positional ? placeholder : `--${name.replaceAll("_", "-")}`,
    type: (["array", "boolean", "number"] as const).find(has) ?? "string",
    positional,
    required: !has("optional") && !has("nullish"),
    description: all.find((layer) => layer.description)?.description ?? "",
    placeholder,
    choices: all.find((layer) => layer.type === "picklist")?.options,
  };
}

/** Arguments first, in their order, then flags. */
export function membersOf({ input, positional = [] }: Operation): Member[] {
  const flags = Object.keys(input.entries).filter((name) => !positional.includes(name));
  return [...positional, ...flags].map((name) => member(name, input.entries[name], positional.includes(name)));
}
