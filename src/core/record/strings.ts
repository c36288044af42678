// Naming a place in a record without repeating what stands there.

export interface Field {
  /** A JSON pointer. */
  pointer: string;
  text: string;
}

/** Every string at any depth. */
export function fieldsOf(value: unknown, pointer = ""): Field[] {
  if (typeof value === "string") return [{ pointer, text: value }];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => fieldsOf(member, `${pointer}/${key}`));
}

/** The same strings as one text, a line feed after each, with no pointer built. */
export function allText(value: object): string {
  let text = "";
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof member === "string") text += `${member}\n`;
    else if (typeof member === "object" && member !== null) text += allText(member);
  }
  return text;
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

export const placeOf = ({ pointer, text }: Field, line: number): string =>
  text.includes("\n") ? `${pointer}, line ${line},` : pointer;
