// A command must not load a script that it has no use for. Each runs here from a copy of dist that lacks the others.
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { hookLine, payload } from "./support/episodes.ts";
import { BUNDLE, COMMAND, temporaryFolder, World } from "./support/world.ts";

const machine = new World().clone("a");

function runWithOnly(chunks, line, input?) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "package.json"), "{ \"type\": \"module\" }");
  for (const name of [basename(BUNDLE), ...chunks.map((chunk) => `chunks/${chunk}.js`)]) {
    cpSync(join(dirname(BUNDLE), name), join(folder, name));
  }
  return machine.exec([...COMMAND.with(-1, join(folder, basename(BUNDLE))), ...line.split(" ")], { input });
}

const NEEDS = [
  ["preflight", ["banner"]],
  [hookLine("start"), ["hook"], payload("start", "one")],
  ["--version", ["commands"]],
  ["context", ["commands"]],
  ["history --json", ["commands"]],
  ["history --limit 2", ["commands"]],
  ["status", ["queries"]],
  ["continuity status", ["queries"]],
  ["continuity verify --allow-empty --json", ["queries", "crate"]],
];

for (const [line, chunks, input] of NEEDS) {
  test(`${line} loads only ${chunks.join(" and ")}`, () => {
    const { status, stderr } = runWithOnly(chunks, line, input);
    assert.equal([status, stderr], [0, ""]);
  });
}

test("a command fails without a library that it does use", () => {
  const { status, stderr } = runWithOnly(["commands"], "init");
  assert.is.not(status, 0);
  assert.match(stderr, "yaml.js");
});

test("dist has at most 17 scripts, since it is committed and a change should rewrite few files", () => {
  const scripts = readdirSync(dirname(BUNDLE), { recursive: true }).filter((path) => /\.c?js$/.test(path));
  assert.ok(scripts.length <= 17, `${scripts}`);
});

test.run();
