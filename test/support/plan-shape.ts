// The plan as other programs rely on it, stated apart from the product's own schema. A plan may have further members.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as assert from "uvu/assert";
import { hasShared, sharedPath } from "./shared.ts";

const [text, flag, whole] = [{ type: "string" }, { type: "boolean" }, { type: "integer" }];
const count = { ...whole, minimum: 0 };
const oneOf = (words) => ({ enum: words.split(" ") });
const listOf = (items) => ({ type: "array", items });
const texts = (names) => Object.fromEntries(names.split(" ").map((name) => [name, text]));
const object = (always, sometimes = {}) => ({
  type: "object",
  required: Object.keys(always),
  properties: { ...always, ...sometimes },
});

const record = object(
  {
    ...texts("id line published_at"),
    device: object(texts("node label")),
    this_device: flag,
    trust: oneOf("this_device trusted untrusted undeclared"),
    working_tree: oneOf("clean dirty"),
    changed_total: count,
  },
  { ...texts("parent session branch head task issue objective"), age_minutes: whole },
);

const source = object({
  relation: oneOf("exact local_ahead local_behind diverged head_missing branch_differs unknown"),
  origin_dirty: flag,
  origin_changed_total: count,
  local_dirty: flag,
}, {
  ...texts("expected_branch expected_head local_branch local_head"),
  origin_changed: listOf(text),
  same_uncommitted_work: flag,
});

const items = listOf(object(texts("code message")));
const components = listOf(oneOf(
  "handover intent issue decisions next_action lineage provenance "
    + "worktree repository_id episode working_context source_state",
));

export const PLAN_SHAPE = object({
  status: oneOf("ready ready_with_warnings requires_source_update conflict refused choose_record nothing_to_resume"),
  blockers: items,
  warnings: items,
  actions: listOf(text),
  restores: components,
  recomputes: components,
}, {
  record,
  candidates: listOf(record),
  lineage: oneOf("equal newer older diverged independent"),
  source,
  task: object(texts("id title"), { ...texts("profile outcome"), scope: listOf(text) }),
  ...texts("milestone objective current_state next_action"),
  decisions: listOf(text),
});

/** Ajv is slow to load, and most files that import this one make no plan. */
function compileSchemas() {
  const { Ajv2020 } = createRequire(import.meta.url)("ajv/dist/2020.js");
  const reference = hasShared ? [JSON.parse(readFileSync(sharedPath("spec", "plan.schema.json"), "utf8")).output] : [];
  const ajv = new Ajv2020({ validateSchema: false });
  return [PLAN_SHAPE, ...reference].map((schema) => ajv.compile(schema));
}

let validators;

/** Holds a plan to that shape, and to the reference schema where the reference material is there. */
export function assertPlanShape(plan) {
  for (const fits of validators ??= compileSchemas()) assert.ok(fits(plan), JSON.stringify(fits.errors));
}
