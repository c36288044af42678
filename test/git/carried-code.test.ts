// Carrying and taking where a clone holds less than all of the repository, or git is in the middle of something.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { openState } from "../../src/host/carry/bundle.ts";
import { Git } from "../../src/host/git/git.ts";
import { carry, refused, take, twoMachines, workOf } from "../support/code.ts";
import { body, World } from "../support/world.ts";

const long = (last) => `${Array.from({ length: 200 }, (_, row) => `Row ${row}.\n`).join("")}${last}\n`;
const tracked = (machine) => [machine.git("rev-parse", "HEAD"), machine.git("ls-files", "--stage")];
const changes = (machine) => machine.git("status", "--porcelain");

const PARTIAL = [["--filter=blob:none"], ["--filter=blob:none", "--sparse"], ["--filter=tree:0"], ["--sparse"]];

for (const flags of PARTIAL) {
  test(`code goes to and from a clone made with ${flags.join(" ")}`, () => {
    const { world, laptop } = twoMachines({
      "lib/one.txt": long("one"),
      "lib/two.txt": long("two"),
      "lib/idle": "i\n",
    });
    world.remote.git("config", "uploadpack.allowFilter", "true");
    const desktop = world.clone("desktop-in-part", ...flags);
    laptop.git("switch", "-qc", "feature");
    laptop.commit({ "lib/two.txt": long("pushed"), "lib/pushed.txt": "pushed\n", "far/pushed.txt": "far\n" });
    laptop.git("push", "-qu", "origin", "feature");
    // The desktop now has that commit, and none of its files.
    desktop.git("fetch", "-q");
    laptop.commit({ "lib/one.txt": long("unpushed") });
    laptop.write("lib/two.txt", long("edited"));
    laptop.write("lib/new.txt", "new\n");
    carry(laptop);
    take(desktop);
    assert.equal(tracked(desktop), tracked(laptop));
    assert.is(changes(desktop), changes(laptop));
    assert.is(desktop.read("lib/two.txt"), long("edited"));

    desktop.write("a.txt", "committed there\n");
    desktop.git("commit", "-qm", "work", "a.txt");
    desktop.write("lib/two.txt", long("edited there"));
    carry(desktop);
    take(laptop);
    assert.equal(tracked(laptop), tracked(desktop));
    assert.is(changes(laptop), changes(desktop));
    assert.is(laptop.read("lib/two.txt"), long("edited there"));
    assert.is(laptop.read("lib/idle"), "i\n");

    // With everything pushed, no code goes beside the record.
    laptop.commit({ "far/last.txt": "last\n", "lib/two.txt": long("last") });
    laptop.git("push", "-q");
    desktop.git("fetch", "-q");
    carry(laptop);
    take(desktop);
    assert.equal([tracked(desktop), changes(desktop)], [tracked(laptop), ""]);
  });
}

test("a partial clone that cannot download what the code builds on blames the remote, and takes it later", () => {
  const { world, laptop } = twoMachines({ "lib/one.txt": long("one") });
  world.remote.git("config", "uploadpack.allowFilter", "true");
  const desktop = world.clone("desktop-in-part", "--filter=blob:none", "--sparse");
  laptop.write("lib/one.txt", long("edited"));
  const id = carry(laptop);
  desktop.json("sync");
  desktop.git("fetch", "-q", "--no-filter", "origin", `refs/majordomus/work/${id}:refs/majordomus/work/${id}`);
  renameSync(world.remote.dir, `${world.remote.dir}.away`);
  refused(desktop, "unreachable");
  renameSync(`${world.remote.dir}.away`, world.remote.dir);
  take(desktop);
  assert.is(desktop.read("lib/one.txt"), long("edited"));
});

test("a payload that lacks one of its own files is malformed", async () => {
  const { laptop, desktop } = twoMachines();
  const base = laptop.git("rev-parse", "HEAD");
  const state = laptop.commit({ "new.txt": "new\n" });
  const open = (...names) => {
    const input = `${laptop.git("rev-parse", ...names)}\n`;
    const pack = execFileSync("git", ["pack-objects", "-q", "--stdout"], { cwd: laptop.dir, env: laptop.env, input });
    const header = `# v3 git bundle\n@object-format=sha1\n-${base}\n${state} refs/heads/carried\n\n`;
    const repository = { git: new Git(desktop.dir, desktop.env), objectFormat: "sha1" };
    return openState(repository, Buffer.concat([Buffer.from(header), pack]));
  };
  assert.is(await open("HEAD", "HEAD^{tree}"), undefined);
  assert.equal(await open("HEAD", "HEAD^{tree}", "HEAD:new.txt"), { state });
});

test("a stopped rebase sends its files as they are, and says what stayed", () => {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "a.txt": "feature\n" });
  laptop.git("switch", "-q", "main");
  laptop.commit({ "a.txt": "main\n" });
  laptop.git("push", "-q");
  laptop.git("switch", "-q", "feature");
  assert.match(laptop.tryGit("rebase", "main").stdout, "CONFLICT");
  const before = workOf(laptop);
  const { publish } = laptop.json(["leave", "--carry"], { input: body() });
  assert.equal(publish.code.stayed, [{ path: "feature", why: "rebase" }, { path: "a.txt", why: "unmerged" }]);
  assert.equal(workOf(laptop), before);
  take(desktop);
  assert.equal(workOf(desktop).files, before.files);
  assert.is(desktop.git("branch", "--show-current"), "feature");
});

test("a submodule's staged commit goes, and the work inside it stays and is named", () => {
  const { laptop, desktop } = twoMachines();
  laptop.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", new World().remote.dir, "part");
  laptop.commit();
  const part = laptop.at(laptop.path("part"));
  const commit = part.commit({ "inside.txt": "committed\n" });
  laptop.git("add", "part");
  part.write("inside.txt", "edited\n");
  const { publish } = laptop.json(["leave", "--carry"], { input: body() });
  assert.equal(publish.code.stayed, [{ path: "part", why: "repository" }]);
  take(desktop);
  assert.equal(tracked(desktop), tracked(laptop));
  assert.is(desktop.git("rev-parse", ":part"), commit);
  assert.not.ok(existsSync(desktop.path("part", "inside.txt")));
});

test.run();
