import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import * as v from "valibot";
import { CRATE_TABLES, crateTables, shapeOf } from "../../scripts/lib/crate-tables.js";
import { ROOT } from "../support/shared.ts";

test("the crate's tables are those of the core", () => {
  assert.is(readFileSync(join(ROOT, CRATE_TABLES), "utf8"), crateTables(), "Run scripts/wasm.");
});

test("a check or a type that the crate lacks stops its build", () => {
  const unknownCheck = v.object({ name: v.optional(v.pipe(v.string(), v.startsWith("a", "must start with a"))) });
  assert.throws(() => shapeOf(unknownCheck), /no rule for the check "must start with a" at \/name/);
  assert.throws(() => shapeOf(v.object({ done: v.boolean() })), /no shape for the boolean at \/done/);
});

test.run();
