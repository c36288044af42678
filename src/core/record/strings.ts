// Naming a place in a record without repeating what stands there.

/** Visits each string with its JSON pointer, until the visitor returns true. */
export function someString(value: unknown, visit: (text: string, pointer: string) => boolean, pointer = ""): boolean {
  if (typeof value === "string") return visit(value, pointer);
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, member]) => someString(member, visit, `${pointer}/${key}`));
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

export const placeOf = (pointer: string, text: string, line: number): string =>
  text.includes("\n") ? `${pointer}, line ${line},` : pointer;
