// What a look at a checkout notices and overlooks, and the copy of the index that keeps it cheap.
import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { lookAt } from "../../src/features/autosave/look.ts";
import { refreshIndexCopy, withIndexCopy } from "../../src/host/git/index-copy.ts";
import { invocationOf } from "../../src/host/invocation.ts";
import { withWorkspace } from "../../src/workspace/open.ts";
import { devices, pairUp } from "../support/private.ts";
import { World } from "../support/world.ts";

const inWatcher = (machine, work) =>
  withWorkspace(invocationOf({ directory: machine.dir, variables: { ...machine.env, MAJORDOMUS_WATCHER: "w" } }), work);

const [world, laptop] = devices(2, "laptop", "desktop");
laptop.commit({ ".gitignore": "node_modules\n", "a.txt": "1" });

const CHANGES = [
  ["an edit", "files", () => laptop.write("a.txt", "2")],
  ["a second edit of the same size", "files", () => laptop.write("a.txt", "3")],
  ["git add", "files", () => laptop.git("add", "a.txt")],
  ["a new file in a new folder", "files", () => laptop.write("new/ü.txt", "1")],
  ["an edit of that", "files", () => laptop.write("new/ü.txt", "2")],
  ["a deletion", "files", () => rmSync(laptop.path("README.md"))],
  ["a stash", "files rest", () => laptop.git("stash", "-u")],
  ["dropping it", "rest", () => laptop.git("stash", "drop")],
  ["a commit", "rest", () => laptop.commit()],
  ["a push", "rest", () => laptop.git("push", "-q")],
  ["a switch to a branch at the same commit", "rest", () => laptop.git("switch", "-qc", "other")],
  ["a switch there and back", "rest", () => ["main", "other"].map((name) => laptop.git("switch", "-q", name))],
  ["a decision", "rest", () => laptop.json(["decision", "add", "Use cents", "--why", "Floats round badly"])],
  ["a pairing", "rest", () => pairUp(laptop, world.clone("tablet"))],
  ["an ignored file", "", () => laptop.write("node_modules/x/index.js", "1")],
  ["a round that saves", "", () => assert.is(laptop.json("continuity auto-sync").outcome, "published")],
  ["a round that does not", "", () => laptop.json("continuity auto-sync")],
];
for (const [name, expected, change] of CHANGES) {
  test(`${name} changes ${expected || "nothing"}`, async () => {
    const before = await inWatcher(laptop, lookAt);
    change();
    const after = await inWatcher(laptop, lookAt);
    assert.is(["files", "rest"].filter((mark) => before[mark] !== after[mark]).join(" "), expected);
  });
}

test("touched files are refreshed in a copy, which needs no lock and hides neither an edit nor git add", async () => {
  const machine = new World().clone("touched");
  machine.commit({ "a.txt": "1", "b.txt": "1" });
  machine.write("b.txt", "22");
  const earlier = Date.now() / 1000 - 100;
  for (const path of ["a.txt", ".git/index"]) utimesSync(machine.path(path), earlier, earlier);
  const index = readFileSync(machine.path(".git/index"));
  writeFileSync(machine.path(".git/index.lock"), "");
  const env = await inWatcher(machine, ({ git }) => refreshIndexCopy(git).then(() => withIndexCopy(git)));
  const distrusted = (env) => machine.exec(["git", "diff-files", "--name-only"], { env }).stdout;
  assert.equal([distrusted({}), distrusted(env)], ["a.txt\nb.txt\n", "b.txt\n"]);
  assert.ok(index.equals(readFileSync(machine.path(".git/index"))));
  rmSync(machine.path(".git/index.lock"));

  const staged = () =>
    inWatcher(machine, async ({ changes }) => (await changes.inStatus()).map(({ head, index }) => head !== index));
  machine.write("a.txt", "2");
  assert.equal(await staged(), [false, false]);
  machine.git("add", "a.txt");
  assert.equal(await staged(), [true, false]);
});

test.run();
