// The stored file's schema, with members in the order that they are written, and the check that it has no others.
// No message repeats a value.
import * as v from "valibot";
import { byteLength } from "../text.ts";
import { BOUNDS, SCHEMA, type StoredRecord } from "./format.ts";

const text = v.pipe(
  v.string("must be a string"),
  v.check((value) => !/\p{Surrogate}/u.test(value), "holds a lone surrogate"),
);

const upTo = (most: number) => {
  const fits = (value: string): boolean => value.length * 3 <= most || byteLength(value) <= most;
  return v.pipe(text, { ...v.check(fits, `is over ${most} bytes`), mostBytes: most });
};

const hex = (...lengths: number[]) => {
  const message = `must be ${lengths.join(" or ")} lowercase hex digits`;
  const fits = (value: string): boolean => lengths.includes(value.length) && !/[^0-9a-f]/.test(value);
  return v.pipe(v.string(message), { ...v.check(fits, message), hexLengths: lengths });
};

const oneOf = <const Words extends string[]>(...words: Words) => v.picklist(words, `must be ${words.join(" or ")}`);

const list = <Item extends v.GenericSchema>(item: Item, most = Infinity) =>
  v.optional(v.pipe(
    v.array(item, "must be a list"),
    v.nonEmpty("must be left out when empty"),
    v.maxLength(most, `has over ${most} entries`),
  ));

function object<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.object(entries, (issue) => issue.expected === "Object" ? "must be an object" : "is missing");
}

const id = hex(32);
const reference = v.optional(upTo(BOUNDS.reference));
const name = v.pipe(upTo(BOUNDS.name), v.check((value) => !/\p{Control}/u.test(value), "holds a control character"));
const NOT_A_COUNT = "must be a whole number, zero or more";

const record = object({
  schema: v.literal(SCHEMA, `must be ${SCHEMA}`),
  repository: id,
  device: object({ node: id, label: name }),
  session: v.optional(name),
  episode: oneOf("open", "none"),
  line: v.optional(id),
  parent: v.optional(id),
  published_at: name,
  producer: name,
  source: object({
    branch: v.optional(name),
    head: v.optional(hex(40, 64)),
    working_tree: oneOf("clean", "dirty"),
    changed: list(text, BOUNDS.changed),
    changed_total: v.pipe(v.number(NOT_A_COUNT), v.safeInteger(NOT_A_COUNT), v.minValue(0, NOT_A_COUNT)),
    fingerprint: v.optional(text),
  }),
  task: v.optional(object({
    id: text,
    title: text,
    profile: v.optional(text),
    scope: list(text),
    outcome: v.optional(text),
  })),
  decisions: list(
    object({
      title: v.pipe(text, v.excludes("\n", "holds a line feed")),
      text: upTo(BOUNDS.decisionText),
    }),
    BOUNDS.decisions,
  ),
  handover: object({
    id,
    task: reference,
    issue: reference,
    milestone: reference,
    branch: v.optional(name),
    head: reference,
    created_at: reference,
    name: v.optional(name),
    body: v.pipe(upTo(BOUNDS.body), v.regex(/\P{White_Space}/u, "is blank")),
  }),
});

/** scripts/wasm writes the crate's table from this. It reads `mostBytes` and `hexLengths` from the checks. */
export const storedFile = object({
  id,
  public_key: hex(64),
  signature: hex(128),
  record: v.pipe(
    record,
    v.check(({ line, parent }) => !line === !parent, "must have both line and parent, or neither"),
  ),
});

export interface Flaw {
  /** The way to the member, from the file's root. */
  at: (string | number)[];
  problem: string;
}

/** Members that the format lacks are dropped here; `findUnsignedMember` refuses them. */
export function readShape(value: unknown): { stored: StoredRecord } | { flaw: Flaw } {
  const { success, output, issues } = v.safeParse(storedFile, value, { abortEarly: true });
  if (success) return { stored: output };
  return { flaw: { at: issues[0].path?.map(({ key }) => key as string | number) ?? [], problem: issues[0].message } };
}

interface Open {
  /** What the schema kept of this object or list. */
  kept: unknown;
  /** The member or index being read. */
  key: string | number;
  seen: string[];
}

const memberOf = (kept: unknown, key: string | number): unknown =>
  typeof kept === "object" && kept !== null && Object.hasOwn(kept, key) ? Reflect.get(kept, key) : undefined;

/**
 * The first member of `json`, which has parsed, that is repeated or that `stored` lacks. It never names an unknown one.
 * `JSON.parse` keeps the last of two members of one name, so only the text shows one that the signature does not cover.
 */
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
