// The one reader of git's objects, and the parser under it.
import { Buffer } from "node:buffer";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Git } from "../../src/host/git/git.ts";
import { BatchParser, commitLinks, treeEntries } from "../../src/host/git/reader.ts";
import { currentObjectAt } from "../../src/host/git/refs.ts";
import { ROOT } from "../support/shared.ts";
import { onDeno, World } from "../support/world.ts";

/** `git.started` counts the processes that it has started. */
function withGit(name, work, ...initFlags) {
  test(name, async () => {
    const world = new World(...initFlags);
    const machine = world.clone("dev");
    const git = new Git(machine.dir, machine.env);
    const spawn = git.spawn.bind(git);
    Object.assign(git, { started: 0, spawn: (...args) => (git.started++, spawn(...args)) });
    await work({ world, machine, git, objects: git.objects }).finally(() => git.close());
  });
}

const writeBlob = (machine, input) => machine.exec(["git", "hash-object", "-w", "--stdin"], { input }).stdout.trim();

function damage(machine, oid, change) {
  const path = machine.path(".git/objects", oid.slice(0, 2), oid.slice(2));
  const bytes = readFileSync(path);
  rmSync(path);
  writeFileSync(path, change(bytes));
}

test("answers are the same wherever the output is cut", () => {
  const id = "a".repeat(40);
  const output = Buffer.from(`${id} blob 3\nx\ny\nno such missing\n${id} blob 0\n\n`);
  for (let size = 1; size <= output.length; size++) {
    const parser = new BatchParser();
    const answers = [];
    for (let at = 0; at < output.length; at += size) answers.push(...parser.take(output.subarray(at, at + size)));
    assert.equal(answers.map((answer) => String(answer.content ?? answer)), ["x\ny", "no such missing", ""]);
  }
});

for (const format of ["sha1", "sha256"]) {
  withGit(`one process serves commits, trees, files and sizes, in ${format}`, async ({ machine, git, objects }) => {
    const parent = machine.git("rev-parse", "HEAD");
    const large = "0123456789\n".repeat(50_000);
    machine.commit({ "docs/a b.txt": large });
    assert.is(git.started, 0);
    const [commit, tree, info, file, absent] = await Promise.all([
      objects.read("HEAD"),
      objects.read("HEAD:docs"),
      objects.describe("HEAD:docs/a b.txt"),
      objects.read("HEAD:docs/a b.txt"),
      objects.read("HEAD:absent"),
    ]);
    assert.equal(commitLinks(commit), { tree: machine.git("rev-parse", "HEAD^{tree}"), parents: [parent] });
    assert.equal(treeEntries(tree), [{ mode: "100644", name: "a b.txt", oid: info.oid }]);
    assert.equal(
      [info.size, file.content.toString() === large, absent, git.started],
      [large.length, true, undefined, 1],
    );
  }, `--object-format=${format}`);
}

withGit("an object over the bound is described and not read", async ({ machine, objects }) => {
  const oid = writeBlob(machine, "12345");
  assert.equal(await objects.read(oid, 4), { oid, type: "blob", size: 5 });
  assert.is((await objects.read(oid, 5)).content.toString(), "12345");
});

withGit("a name with a line break is no second request", async ({ objects }) => {
  const answers = await Promise.all(["HEAD\ninfo HEAD", "HEAD^{tree}"].map((name) => objects.describe(name)));
  assert.equal(answers.map((answer) => answer?.type), [undefined, "tree"]);
});

withGit("it sees what was fetched or packed after it started", async ({ world, machine, git, objects }) => {
  const other = world.clone("other");
  for (const unpackLimit of [100, 1]) {
    const commit = other.commit({ "news.txt": String(unpackLimit) });
    other.git("push", "-q");
    assert.is(await objects.describe(`${commit}^{commit}`), undefined);
    machine.git("-c", `fetch.unpackLimit=${unpackLimit}`, "fetch", "-q");
    assert.is((await objects.read(`${commit}:news.txt`)).content.toString(), String(unpackLimit));
    assert.is((await objects.describe("refs/remotes/origin/main")).oid, commit);
  }
  machine.git("gc", "-q");
  assert.is((await objects.read("origin/main~1:news.txt")).content.toString(), "100");
  assert.is(git.started, 1);
});

withGit("a blank object is missing, and a corrupt one fails only its own read", async ({ machine, objects }) => {
  const numbers = Array.from({ length: 20_000 }, (_, at) => at).join();
  const [blank, corrupt, sound] = ["blank", numbers, "sound"].map((text) => writeBlob(machine, text));
  damage(machine, blank, () => "");
  damage(machine, corrupt, (bytes) => bytes.subarray(0, bytes.length / 2));
  const outcomes = await Promise.allSettled([blank, corrupt, sound].map((oid) => objects.read(oid)));
  assert.equal(outcomes.map(({ value, reason }) => reason?.code ?? value?.size), [undefined, "git_failed", 5]);
});

withGit("a git that cannot run fails every read, and is not started for each", async ({ machine, git, objects }) => {
  machine.write(".git/config", "[broken");
  const outcomes = await Promise.allSettled(Array.from({ length: 50 }, () => objects.describe("HEAD")));
  assert.ok(outcomes.every(({ reason }) => reason.code === "git_failed"));
  assert.is(git.started, 2);
});

withGit("closing loses no read that is under way, and a later one starts git again", async ({ git, objects }) => {
  git.close();
  const underWay = objects.describe("HEAD");
  git.close();
  assert.equal(await objects.describe("HEAD"), await underWay);
  assert.is(git.started, 2);
});

withGit("a ref is read as it is now, and a tag of its name is not taken for it", async ({ machine, git }) => {
  const ref = "refs/majordomus/continuity";
  machine.git("tag", ref);
  assert.is(await currentObjectAt(git, ref), undefined);
  for (const commit of [machine.commit(), machine.commit()]) {
    machine.git("update-ref", ref, commit);
    machine.git("pack-refs", "--all");
    assert.is(await currentObjectAt(git, ref), commit);
  }
});

test("a program waits for a read, and ends with the reader still open", () => {
  const machine = new World().clone("dev");
  const program = join(machine.home, "program.mjs");
  writeFileSync(
    program,
    `import process from "node:process";
    import { Git } from ${JSON.stringify(join(ROOT, "src/host/git/git.ts"))};
    const { objects } = new Git(${JSON.stringify(machine.dir)}, process.env);
    for (const name of ["HEAD", "HEAD^{tree}"]) console.log((await objects.describe(name)).type);`,
  );
  const runtime = [process.execPath, ...onDeno ? ["run", "-qA", "--no-check"] : ["--import", "tsx"]];
  const { status, stdout, stderr } = machine.exec([...runtime, program], { cwd: ROOT });
  assert.equal([status, stdout], [0, "commit\ntree\n"], stderr);
});

test.run();
