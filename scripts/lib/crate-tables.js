// Writes as Rust the tables that the crate shares with the core, whose TypeScript is their one source.
import { PASSED_OVER } from "../../src/core/codec/entries.ts";
import { SIGNING_DOMAIN } from "../../src/core/record/format.ts";
import { FROZEN_SHAPES, PATH_LISTS } from "../../src/core/record/portability.ts";
import { storedFile } from "../../src/core/record/shape.ts";

export const CRATE_TABLES = "wasm/src/format.generated.rs";

/** The members that the crate's later checks look at, each with its `Field`. */
const KEPT = {
  "/id": "Id",
  "/public_key": "Key",
  "/signature": "Signature",
  "/record/repository": "Repository",
  "/record/device/node": "Node",
  "/record/line": "Line",
  "/record/parent": "Parent",
  "/record/handover/id": "HandoverId",
  "/record/handover/body": "Body",
};

/** The crate's `Rule` for a check on text, by the check's message. */
const RULES = { "holds a control character": "NoControl", "holds a line feed": "OneLine", "is blank": "NotBlank" };

/** The checks that the crate makes whatever the table says. */
const ALWAYS_CHECKED = [
  "holds a lone surrogate",
  "must be left out when empty",
  "must be a whole number, zero or more",
  "must have both line and parent, or neither",
];

const quoted = (text) => JSON.stringify(text);

/** A pipe may begin with another pipe. */
const checksOf = ({ pipe }) => pipe ? [...checksOf(pipe[0]), ...pipe.slice(1)] : [];

/** Removes a check from `checks`, so that those left at the end are the ones that the shape does not hold. */
function take(checks, wanted) {
  const at = checks.findIndex(wanted);
  return at < 0 ? undefined : checks.splice(at, 1)[0];
}

function textShape(checks, pointer) {
  const hex = take(checks, ({ hexLengths }) => hexLengths);
  if (hex) return `Hex(&[${hex.hexLengths.join(", ")}])`;
  const most = take(checks, ({ mostBytes }) => mostBytes)?.mostBytes ?? "usize::MAX";
  const isPath = Object.keys(PATH_LISTS).some((list) => pointer === `/record${list}/*`);
  const rule = isPath ? "RelativePath" : RULES[take(checks, ({ message }) => message in RULES)?.message] ?? "Any";
  return `Text(${most}, Rule::${rule})`;
}

/** Members stand in canonical order, which is the order that the crate writes them in. */
function objectShape(entries, pointer) {
  const members = Object.keys(entries).sort().map((name) => {
    const isOptional = entries[name].type === "optional";
    const shape = shapeOf(isOptional ? entries[name].wrapped : entries[name], `${pointer}/${name}`);
    return `${isOptional ? "may" : "must"}(${quoted(name)}, ${shape}),`;
  });
  return `Object(&[\n${members.join("\n").replace(/^/gm, "    ")}\n])`;
}

function plainShape(schema, checks, pointer) {
  switch (schema.type) {
    case "string":
      return textShape(checks, pointer);
    case "number":
      return "Count";
    case "literal":
    case "picklist":
      return `OneOf(&[${(schema.options ?? [schema.literal]).map(quoted).join(", ")}])`;
    case "array": {
      const most = take(checks, ({ type }) => type === "max_length")?.requirement ?? Infinity;
      return `List(&${shapeOf(schema.item, `${pointer}/*`)}, ${most === Infinity ? "usize::MAX" : most})`;
    }
    case "object":
      return objectShape(schema.entries, pointer);
    default:
      throw new Error(`The crate has no shape for the ${schema.type} at ${pointer}.`);
  }
}

/** A check that the crate lacks is an error, since the crate would vouch for files that the core refuses. */
export function shapeOf(schema, pointer = "") {
  const checks = checksOf(schema).filter(({ message }) => !ALWAYS_CHECKED.includes(message));
  const shape = plainShape(schema, checks, pointer);
  if (checks.length > 0) throw new Error(`The crate has no rule for the check "${checks[0].message}" at ${pointer}.`);
  return pointer in KEPT ? `Kept(Field::${KEPT[pointer]}, &${shape})` : shape;
}

function mostMembers({ entries = {}, wrapped, item }) {
  const inner = [...Object.values(entries), wrapped, item].filter(Boolean);
  return Math.max(Object.keys(entries).length, ...inner.map(mostMembers));
}

export function crateTables() {
  const starts = [...FROZEN_SHAPES.flatMap(({ starts }) => starts), PASSED_OVER];
  const hints = new Set(starts.map((start) => start.toLowerCase()));
  return `// Generated from src/core/record by scripts/wasm. Do not edit.

use crate::shape::Shape::{self, Count, Hex, Kept, List, Object, OneOf, Text};
use crate::shape::{Field, Rule, may, must};

pub const SIGNING_DOMAIN: &[u8] = b${quoted(SIGNING_DOMAIN)};

pub const HINTS: [&str; ${hints.size}] = [
${[...hints].map((hint) => `    ${quoted(hint)},`).join("\n")}
];

/// The most members that an object has.
pub const MOST_MEMBERS: usize = ${mostMembers(storedFile)};

pub const FILE: Shape = ${shapeOf(storedFile)};
`;
}
