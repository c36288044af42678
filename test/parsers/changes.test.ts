import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { WorkingChanges } from "../../src/host/git/changes.ts";
import { Git } from "../../src/host/git/git.ts";
import { fc, holds, textOf } from "../support/property.ts";
import { Machine, temporaryFolder } from "../support/world.ts";

function repository(...flags) {
  const machine = new Machine(temporaryFolder(), temporaryFolder());
  machine.git("init", "-q", ...flags);
  return machine;
}

const gitOf = (machine) => new Git(machine.dir, machine.env);

/** The format's definition, by another road: let git stage everything afresh, and compare that with HEAD. */
async function asGitWouldCommit(machine) {
  const [git, variables] = [gitOf(machine), { GIT_INDEX_FILE: machine.path(".git/other-index") }];
  await git.bytes(["read-tree", "HEAD"], { variables });
  await git.bytes(["add", "-A"], { variables });
  const output = await git.bytes(["diff-index", "--cached", "-z", "--no-abbrev", "HEAD"], { variables });
  const changes = [...output.toString("latin1").matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g)]
    .sort((a, b) => a[3] < b[3] ? -1 : 1);
  if (changes.length === 0) return { paths: [] };
  const listing = changes.map(([, mode, oid, path]) => `${mode} ${mode === "000000" ? "-" : oid} ${path}\0`).join("");
  return {
    paths: changes.map((change) => Buffer.from(change[3], "latin1").toString()),
    fingerprint: createHash("sha256").update(listing, "latin1").digest("hex").slice(0, 32),
  };
}

async function agreesWithGit(machine) {
  const expected = await asGitWouldCommit(machine);
  assert.equal(await new WorkingChanges(gitOf(machine)).fingerprinted(), expected);
  assert.equal(await new WorkingChanges(gitOf(machine)).paths(), expected.paths);
  return expected;
}

const LAY = {
  nothing: () => {},
  text: (machine, name) => machine.write(name, "one\ntwo\n"),
  edited: (machine, name) => machine.write(name, "three\n"),
  windows: (machine, name) => machine.write(name, "one\r\ntwo\r\n"),
  empty: (machine, name) => machine.write(name, ""),
  program(machine, name) {
    LAY.text(machine, name);
    chmodSync(machine.path(name), 0o755);
  },
  link: (machine, name) => symlinkSync("nowhere é\n", machine.path(name)),
  folderLink: (machine, name) => symlinkSync(".", machine.path(name)),
  folder: (machine, name) => machine.write(`${name}/inner`, "four\n"),
  nested(machine, name) {
    mkdirSync(machine.path(name));
    const nested = machine.at(machine.path(name));
    nested.git("init", "-q", `--object-format=${machine.git("rev-parse", "--show-object-format")}`);
    nested.commit();
  },
};

function lay(machine, name, kind) {
  rmSync(machine.path(name), { recursive: true, force: true });
  mkdirSync(dirname(machine.path(name)), { recursive: true });
  LAY[kind](machine, name);
}

const name = textOf([..."a \n\r\t\"'\\*?:-#~é😀\uff5e\ufffd\x7f", "e\u0301", " -> "], 4)
  .map((text) => text.replace(/[\0/.]/g, "")).filter(Boolean);
const kind = fc.constantFrom(...Object.keys(LAY));
const plainKind = kind.filter((chosen) => chosen !== "nested");
const story = fc.record({ name, deep: fc.boolean(), committed: plainKind, staged: plainKind, present: plainKind });
const nestedStory = fc.constantFrom("nothing", "nested").chain((committed) =>
  fc.record({ name, committed: fc.constant(committed), staged: fc.constant(committed), present: fc.constant("nested") })
);

test("changed paths and their fingerprint are what git would commit, whatever was staged", () =>
  holds(
    fc.asyncProperty(
      fc.uniqueArray(fc.oneof({ arbitrary: story, weight: 12 }, nestedStory), {
        selector: (one) => one.name,
        minLength: 8,
        maxLength: 14,
      }),
      fc.constantFrom("false", "input", "true"),
      fc.constantFrom("sha1", "sha256"),
      async (stories, autocrlf, format) => {
        const machine = repository(`--object-format=${format}`);
        machine.git("config", "core.autocrlf", autocrlf);
        const layAll = (stage) =>
          stories.forEach((one) => lay(machine, one.deep ? `src/${one.name}` : one.name, one[stage]));
        layAll("committed");
        machine.commit();
        layAll("staged");
        machine.git("add", "-A");
        layAll("present");
        await agreesWithGit(machine);
        rmSync(machine.dir, { recursive: true });
      },
    ),
    10,
  ));

test("the same edit has one fingerprint under either line-end setting", async () => {
  const [unix, windows] = [repository(), repository()];
  windows.git("config", "core.autocrlf", "true");
  for (const [machine, end] of [[unix, "\n"], [windows, "\r\n"]]) {
    machine.commit({ "a.txt": `one${end}` });
    machine.write("a.txt", `two${end}`);
    machine.write("b.txt", `new${end}`);
  }
  assert.equal(await agreesWithGit(windows), await agreesWithGit(unix));
});

test("a name that is not UTF-8 is hashed, and so is a link to one", async () => {
  const machine = repository();
  machine.commit();
  machine.exec(["sh", "-c", `name=$(printf 'caf\\351'); echo one >"$name"; ln -s "$name" link`]);
  assert.is((await agreesWithGit(machine)).paths.length, 2);
  machine.git("clean", "-fq");
});

test("a conflict, a path only intended, and an untracked copy of a committed file are judged against HEAD", async () => {
  const machine = repository("-b", "main");
  machine.commit({ both: "base\n", kept: "same\n", dropped: "base\n" });
  machine.git("switch", "-qc", "other");
  machine.commit({ both: "theirs\n", dropped: "theirs\n" });
  machine.git("switch", "-q", "main");
  machine.git("rm", "-q", "dropped");
  machine.commit({ both: "ours\n" });
  assert.is(machine.tryGit("merge", "other").status, 1);
  machine.write("planned", "soon\n");
  machine.git("add", "-N", "planned");
  machine.git("rm", "-q", "--cached", "kept");
  assert.equal((await agreesWithGit(machine)).paths, ["both", "dropped", "planned"]);
});

test("where links are checked out as plain files, a changed one is hashed by the target that it holds", async () => {
  const machine = repository();
  lay(machine, "link", "link");
  machine.commit();
  machine.git("config", "core.symlinks", "false");
  lay(machine, "link", "edited");
  assert.equal((await agreesWithGit(machine)).paths, ["link"]);
});

test.run();
