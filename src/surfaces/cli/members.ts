// An operation's input members as the command line spells them.
import * as v from "valibot";
import { described, flag, type Operation, option } from "../../features/operation.ts";

/** The flags that every command takes. */
export const COMMON = {
  repo: option("DIR", "Work in this repository instead of the current folder"),
  json: flag("Print one JSON value"),
  format: v.optional(described(v.picklist(["text", "json"]), "The same choice, by name", "FORMAT")),
  help: flag("Show this help"),
};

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

export const COMMON_MEMBERS: Member[] = Object.entries(COMMON).map(([name, schema]) => member(name, schema, false));

/** `TITLE`, `--close` or `--record ID`. */
export function written({ spelling, positional, type, placeholder }: Member): string {
  return positional || type === "boolean" ? spelling : `${spelling} ${placeholder}`;
}

export function explanation({ description, choices, type, required, positional }: Member): string {
  const notes = [
    choices && `One of ${choices.join(", ")}`,
    type === "array" && "Can be repeated",
    required && !positional && "Required",
  ];
  return [description, ...notes.filter(Boolean)].join(". ");
}

export function usageOf(operation: Operation): string {
  const shown = membersOf(operation).filter(({ positional, required }) => positional || required);
  const parts = shown.map((member) => member.required ? written(member) : `[${written(member)}]`);
  return ["majordomus", operation.command, ...parts, "[FLAGS]"].join(" ");
}
