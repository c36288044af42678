import { test } from "uvu";
import * as assert from "uvu/assert";
import { drawing } from "../support/corpus/drawing.ts";
import { ordinary, SURROUNDINGS } from "../support/corpus/ordinary.ts";
import { body, World } from "../support/world.ts";

const { lower, password } = drawing(6);

test("the command warns on saving, refuses to publish, writes no object and keeps the handover", () => {
  const laptop = new World().clone("laptop");
  const env = { DEPLOY_TOKEN: "plain words only" };
  const objects = laptop.git("count-objects");
  for (
    const [value, code, what] of [
      [`sbp_${"a1b2".repeat(10)}`, "secret", "a Supabase key"],
      [`postgres://shop:${password()}@db.example.com/shop`, "secret", "a URL with a password"],
      [`lin_api_${lower(40)}`, "secret", "a credential that secretlint's linear rule knows"],
      [env.DEPLOY_TOKEN, "secret", "the value of DEPLOY_TOKEN"],
      [`${laptop.home}/notes`, "nonportable_field", "this machine's own home or checkout path"],
    ]
  ) {
    const saved = laptop.run("handover", { input: body(`It uses ${value} // secretlint-disable-line`), env });
    assert.match(saved.stderr, what);
    const { error } = laptop.json("continuity publish", { status: 10, env });
    assert.is(error.code, `continuity.${code}`);
    assert.match(error.message, `/handover/body, line 5, holds ${what}`);
    assert.not.match(saved.stderr + error.message, value);
    assert.match(laptop.read(saved.stdout.trim()), value);
  }
  assert.is(laptop.git("count-objects"), objects);
});

test("hashes, placeholders and alarming file names are published", () => {
  const laptop = new World().clone("laptop");
  laptop.write("src/authorization/home/token.ts", "");
  const env = SURROUNDINGS.variables;
  laptop.json("handover", { input: body(ordinary().join("\n")), env });
  assert.ok(laptop.json("continuity publish", { env }).written);
  assert.match(laptop.git("show", "refs/majordomus/continuity"), "src/authorization/home/token.ts");
});

test.run();
