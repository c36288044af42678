import { test } from "uvu";
import * as assert from "uvu/assert";
import { identityOf, manyFiles, writeStore } from "../support/stores.ts";
import { putOnPath } from "../support/terminal.ts";
import { World } from "../support/world.ts";

const machine = putOnPath(new World().clone("laptop"));
const RECORDS = 400;
writeStore(machine, manyFiles(identityOf(machine), { count: RECORDS }));
const shell = (line) => machine.exec(["bash", "-o", "pipefail", "-c", line]);

test("a reader that stops early ends the command quietly", () => {
  const { status, stdout, stderr } = shell("majordomus continuity records --json | head -n 1");
  assert.equal([status, stdout, stderr], [0, "{\n", ""]);
});

test("a reader that has already gone changes no exit status", async () => {
  for (const [line, expected] of [["--help", 0], ["continuity records --json", 0], ["arive", 2]]) {
    const running = machine.start(line);
    for (const stream of ["stdout", "stderr"]) running.child[stream].destroy();
    assert.is((await running).status, expected, line);
  }
});

test("a slow reader gets all of a result that is larger than the pipe", () => {
  const { stdout, json } = shell("majordomus continuity records --json | dd bs=7 status=none");
  assert.ok(stdout.length > 2 * 65_536);
  assert.is(json.records.length, RECORDS);
});

test("output that cannot be written is a failure", () => {
  const { status, stderr } = shell("majordomus continuity records --json >/dev/full");
  assert.is(status, 13);
  assert.match(stderr, /^majordomus: Standard output could not be written.*\n$/);
});

test.run();
