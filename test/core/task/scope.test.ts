import { test } from "uvu";
import * as assert from "uvu/assert";
import { outsideScope, parseScope } from "../../../src/core/task.ts";

test("a scope is the same however its paths are typed", () => {
  assert.equal(parseScope(["./src/, docs\\api.md,", "lib/../src"]), ["src", "docs/api.md"]);
  assert.equal(parseScope(["src,."]), []);
});

test("an absolute or escaping path is refused", () => {
  for (const path of ["/etc", "~/x", "C:\\x", "..", "src/../../x", "a:b"]) {
    assert.throws(() => parseScope([`src,${path}`]), (error) => error.kind === "usage" && /Path 2/.test(error.message));
  }
});

test("an entry covers whole names, and only a star is special", () => {
  const inside = ["src/a.ts", "README.md", "app/[id]/page.tsx", "a.test.ts", "x/y/a.test.ts", ".ai/repo/policy.yaml"];
  const outside = ["src2/a.ts", "docs/a.md", "app/i/page.tsx", "READMEamd", ".aim"];
  assert.equal(outsideScope([...inside, ...outside], ["src", "*.md", "app/[id]", "**/*.test.ts"]), outside);
});

test.run();
