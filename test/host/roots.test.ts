// The roots decide the repository's identity, so the kept answer must never change what a whole walk would give.
import { existsSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { openRepository } from "../../src/host/git/repository.ts";
import { rootsOf } from "../../src/host/git/roots.ts";
import { World } from "../support/world.ts";

const machine = new World().clone("dev");
const KEPT = machine.path(".git/majordomus/cache/roots");
const tree = machine.git("rev-parse", "HEAD^{tree}");
const commit = (name, ...parents) =>
  machine.git("commit-tree", "-m", name, ...parents.flatMap((id) => ["-p", id]), tree);
const walked = (id) => machine.git("rev-list", "--max-parents=0", id).split("\n").sort();
const roots = async (id, keeping) => rootsOf(await openRepository(machine.dir, machine.env), id, keeping);

const [first, orphan] = [commit("first"), commit("orphan")];
const [left, right] = [commit("left", first), commit("right", first)];
const joined = commit("joined", left, orphan);
const HISTORY = [first, orphan, left, right, joined, commit("after", joined), commit("beside", orphan)];

test("reading leaves no file", async () => {
  assert.equal(await roots(joined, "read"), walked(joined));
  assert.not(existsSync(KEPT));
});

test("from any commit to any other, the answer is that of a whole walk", async () => {
  for (const from of HISTORY) {
    await roots(from, "update");
    assert.ok(machine.read(".git/majordomus/cache/roots").startsWith(from));
    for (const to of HISTORY) assert.equal(await roots(to, "read"), walked(to));
  }
});

test("the kept answer spares the walk, unless it is damaged, its commit is gone, or it is to be ignored", async () => {
  writeFileSync(KEPT, `${left} ${orphan}\n`);
  assert.equal(await roots(left, "read"), [orphan]);
  assert.equal(await roots(left, "ignore"), [first]);
  for (const text of ["", "\0".repeat(82), `${left} ${orphan}`, `${"f".repeat(40)} ${orphan}\n`]) {
    writeFileSync(KEPT, text);
    assert.equal(await roots(left, "update"), [first]);
  }
});

test.run();
