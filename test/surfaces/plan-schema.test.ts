// The plan's schemas as a client is given them.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertPlanShape, PLAN_SHAPE } from "../support/plan-shape.ts";
import { withMcp } from "../support/server.ts";
import { World } from "../support/world.ts";

/** Every member of `promised` has to be in `given`, as often and with the same type or words. */
function assertKeeps(given, promised, at = "") {
  assert.ok(given, `${at} is gone`);
  if (promised.enum) return assert.equal(given.enum.toSorted(), promised.enum.toSorted(), at);
  assert.is(given.type.replace("integer", "number"), promised.type.replace("integer", "number"), at);
  const stillRequired = given.required?.filter((name) => name in promised.properties);
  assert.equal(stillRequired?.toSorted(), promised.required?.toSorted(), at);
  if (promised.items) assertKeeps(given.items, promised.items, `${at}/*`);
  for (const [name, member] of Object.entries(promised.properties ?? {})) {
    assertKeeps(given.properties[name], member, `${at}/${name}`);
  }
}

test("the plan's output has every promised member and word, and its input is an optional record", () =>
  withMcp(new World().clone("laptop"), async ({ tools, call }) => {
    const { inputSchema, outputSchema } = tools.find(({ name }) => name === "majordomus_continuity_plan");
    assertKeeps(outputSchema, PLAN_SHAPE);
    assert.equal([inputSchema.required ?? [], inputSchema.additionalProperties], [[], false]);
    for (const input of [{}, { record: null }, { record: "a".repeat(32) }]) {
      const { structuredContent } = await call("continuity_plan", input);
      assertPlanShape(structuredContent);
      assert.is(structuredContent.status, "nothing_to_resume");
    }
    for (const input of [{ record: ["a"] }, { branch: "main" }]) {
      assert.ok((await call("continuity_plan", input)).isError, JSON.stringify(input));
    }
  }));

test.run();
