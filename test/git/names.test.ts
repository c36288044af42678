import { renameSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertSound, idsAt, leave, publish } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

function pair(files = {}) {
  const world = new World();
  const laptop = world.clone("laptop");
  laptop.commit(files);
  laptop.git("push", "-q");
  return { world, laptop, desktop: world.clone("desktop") };
}

test("any file name counts in the fingerprint, and those that can travel are listed", () => {
  const { laptop, desktop } = pair();
  const listed = ["-rf", "a b.txt", "café/naïve.ts", "quote\".txt", "*", "HEAD", "line\nfeed", "日本語.md"];
  const unlisted = ["~$report.docx", "back\\slash", ":(top)magic"];
  const notUtf8 = (machine, text) => machine.exec(["sh", "-c", `echo ${text} >"$(printf 'caf\\351')"`]);
  for (const machine of [laptop, desktop]) {
    for (const name of [...listed, ...unlisted]) machine.write(name, name);
    notUtf8(machine, "same");
  }
  leave(laptop);
  const { source } = desktop.json("arrive").plan;
  assert.equal([source.same_uncommitted_work, source.origin_changed_total], [true, 12]);
  assert.equal(source.origin_changed.filter((path) => !path.includes("\ufffd")).sort(), listed.sort());
  notUtf8(desktop, "other");
  const { id } = desktop.json("continuity records").records[0];
  assert.is(desktop.json(`continuity plan --record ${id}`).source.same_uncommitted_work, false);
});

const BRANCHES = ["feature/ünï-日本", "a'b\"c$(x);`y`#|&", "__proto__", "-f", "line\u2028break", "refs/heads/twice"];
const named = pair();

for (const branch of [...BRANCHES, `${"long".repeat(40)}/${"name".repeat(40)}`]) {
  test(`the branch ${JSON.stringify(branch.slice(0, 20))} is carried, and its line goes on`, () => {
    const { laptop, desktop } = named;
    for (const machine of [laptop, desktop]) {
      machine.git("update-ref", `refs/heads/${branch}`, "HEAD");
      machine.git("symbolic-ref", "HEAD", `refs/heads/${branch}`);
    }
    const { record } = leave(laptop).publish;
    assert.is(record.branch, BRANCHES.includes(branch) ? branch : undefined);
    assert.is(desktop.json(`arrive --record ${record.id}`).plan.source.relation, "exact");
    assert.is(leave(desktop).publish.record.parent, record.id);
  });
}

test("a tag named like the branch, and a branch named like the store, are not mistaken for them", () => {
  const { world, laptop } = pair();
  laptop.git("branch", "refs/majordomus/continuity");
  laptop.git("tag", "main", "HEAD^");
  laptop.git("push", "-q", "origin", "HEAD:refs/heads/refs/majordomus/continuity");
  const { publish: { record }, sync } = leave(laptop);
  assert.equal([record.branch, record.head, sync.action], ["main", laptop.git("rev-parse", "HEAD"), "published"]);
  assert.equal(idsAt(world.remote), [record.id]);
  assert.is(leave(world.clone("third")).sync.action, "exchanged");
  assert.is(world.remote.git("rev-parse", "refs/heads/refs/majordomus/continuity"), record.head);
});

test("a remote may have any name that git allows", () => {
  const { world, laptop } = pair();
  const { id } = publish(laptop);
  for (const [at, name] of ["team/Büro.eu", "a=b", "-x", "it's;$(x)"].entries()) {
    const remote = world.clone(`remote${at}`, "--bare");
    laptop.git("remote", "add", "--", name, remote.dir);
    const { action, store } = laptop.json(["continuity", "sync", `--remote=${name}`]);
    assert.equal([action, store.remote, store.sync, idsAt(remote)], ["published", name, "in_sync", [id]]);
  }
});

test("the remote is the flag's, the configured one, the upstream, origin or the only one", () => {
  const { world, laptop } = pair();
  const chosen = () => laptop.json("continuity status").store.remote;
  laptop.git("switch", "-qc", "feature");
  laptop.git("remote", "remove", "origin");
  const { sync } = leave(laptop);
  assert.equal([sync.action, sync.store.records], ["no_remote", 1]);
  const add = (name) => laptop.git("remote", "add", name, world.remote.dir);
  add("only");
  assert.is(chosen(), "only");
  add("fork");
  assert.match(laptop.run("continuity sync").stdout, /name one with --remote/);
  add("origin");
  assert.is(chosen(), "origin");
  laptop.git("config", "branch.feature.remote", "fork");
  assert.is(chosen(), "fork");
  assert.is(laptop.json("continuity sync --remote only").remote, "only");
  assert.is(chosen(), "fork");
  laptop.git("config", "majordomus.remote", "only");
  assert.is(chosen(), "only");
  assert.match(laptop.json("continuity sync --remote orgin", { status: 12 }).error.message, /Did you mean origin\?/);
});

test("folders with spaces, accents and a line feed hold a checkout, a home and a remote", () => {
  const { world, desktop } = pair();
  const odd = world.clone("Zoë's \"work\"\nfolder");
  renameSync(world.remote.dir, `${world.root}/dépôt distant.git`);
  for (const machine of [odd, desktop]) machine.git("remote", "set-url", "origin", `${world.root}/dépôt distant.git`);
  leave(desktop);
  assert.ok(odd.json("arrive").resumed);
  assert.is(leave(odd).sync.store.records, 2);
  assertSound(odd);
});

test("with core.autocrlf, work that git would commit alike has one fingerprint", () => {
  const { world, laptop } = pair({ "unix.txt": "a\nb\n", "dos.bat": "a\r\nb\r\n", "staged.bat": "a\r\n" });
  const windows = world.clone("windows", "-c", "core.autocrlf=true");
  for (const [machine, end] of [[laptop, "\n"], [windows, "\r\n"]]) {
    for (const name of ["unix.txt", "new.txt"]) machine.write(name, `a${end}c${end}`);
    // Git keeps the line ends of a file that was committed with CRLF.
    for (const name of ["dos.bat", "staged.bat"]) machine.write(name, "a\r\nc\r\n");
    machine.git("add", "staged.bat");
  }
  leave(laptop);
  assert.is(windows.json("arrive").plan.source.same_uncommitted_work, true);
  for (const machine of [laptop, windows]) machine.git("add", "-A");
  assert.is(windows.git("write-tree"), laptop.git("write-tree"));
  assert.is(leave(windows).sync.published, 1);
  assert.is(laptop.json("continuity verify --remote origin").records, 2);
});

test.run();
