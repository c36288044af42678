// `JSON.parse` keeps the last of two members of one name, so only the text shows what would ride along unsigned.
import type { StoredRecord } from "./format.ts";
import type { Flaw } from "./shape.ts";

interface Open {
  /** What the schema kept of this object or list. */
  kept: unknown;
  /** The member or index being read. */
  key: string | number;
  seen: string[];
}

const memberOf = (kept: unknown, key: string | number): unknown =>
  typeof kept === "object" && kept !== null && Object.hasOwn(kept, key) ? Reflect.get(kept, key) : undefined;

/** The first member of `json`, which has parsed, that is repeated or that `stored` lacks. It never names an unknown one. */
export function findUnsignedMember(json: string, stored: StoredRecord): Flaw | undefined {
  const open: Open[] = [];
  const way = (): Flaw["at"] => open.map(({ key }) => key);
  let lastString = "";
  for (const [token] of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g)) {
    const inner = open[open.length - 1];
    if (token === "{" || token === "[") {
      const kept = inner ? memberOf(inner.kept, inner.key) : stored;
      // What the schema did not see was replaced by a later member.
      if (typeof kept !== "object") return { at: way(), problem: "is repeated" };
      open.push({ kept, key: token === "[" ? 0 : "", seen: [] });
    } else if (token === "}" || token === "]") open.pop();
    else if (token === ",") {
      if (typeof inner.key === "number") inner.key++;
    } else if (token === ":") {
      const name: string = inner.key = JSON.parse(lastString);
      if (memberOf(inner.kept, name) === undefined) {
        return { at: way().slice(0, -1), problem: "has a member that the format does not" };
      }
      if (inner.seen.includes(name)) return { at: way(), problem: "is repeated" };
      inner.seen.push(name);
    } else lastString = token;
  }
}
