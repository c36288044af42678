// What `arrive --take` refuses, and what it leaves alone.
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { deviceName } from "../../src/core/device-name.ts";
import { carry, codeOn, filesOf, refused, take, twoMachines, workOf } from "../support/code.ts";
import { holds } from "../support/episodes.ts";
import { body } from "../support/world.ts";

test("a device that nobody has named goes by the same two words wherever its code is mentioned", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "half an edit");
  carry(laptop);
  const name = deviceName(laptop.json("continuity status").device.label);
  holds(laptop.run("continuity status").stdout, `Device      ${name}`);
  desktop.json("sync");
  holds(desktop.run("context").stdout, `Work from device "${name}"`);
  holds(desktop.run("arrive --take").stdout, `Took the code from ${name}`);
});

test("local work is never overwritten, whether git shows it or not, and work beside it stays", () => {
  const { world, laptop, desktop } = twoMachines({ "c.txt": "c\n" });
  for (const path of ["a.txt", "b.txt", "c.txt", "new.txt", "forced.log", "folder", "linked/file"]) {
    laptop.write(path, "theirs");
  }
  laptop.git("add", "-f", "forced.log");
  laptop.write("never.log", "ignored");
  carry(laptop);

  desktop.write("a.txt", "only staged");
  desktop.git("add", "a.txt");
  desktop.write("a.txt", "a\n");
  desktop.git("update-index", "--assume-unchanged", "b.txt");
  rmSync(desktop.path("c.txt"));
  for (const path of ["b.txt", "new.txt", "forced.log", "folder/deep/mine.log"]) desktop.write(path, "mine");
  mkdirSync(`${world.root}/outside`);
  symlinkSync(`${world.root}/outside`, desktop.path("linked"));
  const inTheWay = ["a.txt", "b.txt", "c.txt", "folder/deep/mine.log", "forced.log", "linked", "new.txt"];
  assert.equal(refused(desktop, "overwritten").files, inTheWay);

  desktop.git("update-index", "--no-assume-unchanged", "b.txt");
  desktop.write("README.md", "mine");
  const { kept, backups } = take(desktop, "--replace").code;
  assert.equal(kept, ["README.md"]);
  const saved = desktop.git("diff", "--name-only", "HEAD", backups[0]).split("\n");
  assert.equal([saved, desktop.git("show", `${backups[0]}^2:a.txt`)], [inTheWay.slice(1), "only staged"]);
  const { "never.log": _, ...carried } = filesOf(laptop);
  assert.equal(filesOf(desktop), { ...carried, "README.md": "file mine" });
  assert.equal(readdirSync(`${world.root}/outside`), []);
});

test("carried edits give way only unchanged, and only to work that took them", () => {
  const { laptop, desktop } = twoMachines();
  for (const path of ["a.txt", "b.txt", "scratch.txt"]) laptop.write(path, "first");
  const first = carry(laptop);
  assert.match(desktop.json("arrive").briefing, /The code is not here.*\n.*\n {2}majordomus arrive --take /);
  assert.is(desktop.read("a.txt"), "a\n");
  desktop.write("a.txt", "unrelated");
  carry(desktop);
  assert.equal(refused(laptop, "overwritten").files, ["a.txt"]);

  desktop.git("checkout", "--", "a.txt");
  assert.is(take(desktop).code.record, first);
  desktop.write("a.txt", "second");
  desktop.write(".git/info/exclude", "scratch.txt\n");
  carry(desktop, "--exclude", "b.txt");
  laptop.write("a.txt", "changed since");
  assert.equal(refused(laptop, "overwritten").files, ["a.txt"]);
  laptop.write("a.txt", "first");
  const [backup] = take(laptop).code.backups;
  assert.equal(filesOf(laptop), filesOf(desktop));
  laptop.git("reset", "-q", "--hard");
  laptop.git("clean", "-fq");
  laptop.git("stash", "apply", backup);
  assert.is(laptop.read("a.txt"), "first");
});

test("a branch with commits of its own is refused, and the advice joins both", () => {
  const { laptop, desktop } = twoMachines();
  laptop.commit({ "theirs.txt": "1" });
  laptop.write("a.txt", "edit");
  carry(laptop);
  desktop.commit({ "mine.txt": "1" });
  const { files, actions } = refused(desktop, "diverged");
  assert.equal(files, ["mine.txt"]);
  assert.is(desktop.run(actions[0].split(" ").slice(1)).status, 0);
  assert.equal(filesOf(desktop), { ...filesOf(laptop), "mine.txt": "file 1" });
  assert.is(desktop.git("rev-parse", "--abbrev-ref", "@{upstream}"), "origin/main");
});

test("swapped and missing code is refused, and leaving again mends it", () => {
  const { world, laptop, desktop } = twoMachines();
  laptop.write("a.txt", "earlier");
  const earlier = world.remote.git("rev-parse", `refs/majordomus/work/${carry(laptop)}`);
  laptop.write("a.txt", "later");
  const id = carry(laptop);
  world.remote.git("update-ref", "-d", `refs/majordomus/work/${id}`);
  refused(desktop, "missing");
  world.remote.git("update-ref", `refs/majordomus/work/${id}`, earlier);
  refused(desktop, "altered");
  const { publish, code_sent } = laptop.json("leave --carry");
  assert.equal([publish.written, code_sent], [false, true]);
  take(desktop);
  assert.is(desktop.read("a.txt"), "later");
});

test("a stranger's code needs naming once there are pairs, and an unlisted signer's is never taken", () => {
  const { world, laptop, desktop } = twoMachines();
  laptop.write("a.txt", "from a stranger");
  const id = carry(laptop);
  desktop.json(["pair", world.clone("third").json("pair").code]);
  assert.equal(refused(desktop, "stranger").actions, [`majordomus arrive --take --record ${id.slice(0, 12)}`]);
  const listing = world.clone("listing");
  listing.json("continuity trust add");
  const { plan, code } = listing.json(["arrive", "--take", "--record", id], { status: 10 });
  assert.equal([plan.status, code, listing.read("a.txt")], ["refused", undefined, "a\n"]);
  take(desktop, "--record", id);
});

test("a commit that writes into the local state is refused", () => {
  const { laptop, desktop } = twoMachines();
  laptop.commit({ ".AI/Local/state/decisions.md": "planted" });
  carry(laptop);
  assert.equal(refused(desktop, "forbidden").files, [".AI/Local/state/decisions.md"]);
});

test("pushed commits are fetched, other code is not, no hook runs, and line ends and filters hold", () => {
  const attributes = "* text=auto\n*.bat eol=crlf\n*.vault filter=vault\n";
  const { world, laptop, desktop } = twoMachines({ ".gitattributes": attributes }, "--object-format=sha256");
  for (const machine of [laptop, desktop]) {
    for (const way of ["clean", "smudge"]) machine.git("config", `filter.vault.${way}`, "tr a-z n-za-m");
  }
  laptop.git("switch", "-qc", "other");
  laptop.commit({ "other.txt": "1" });
  const other = world.remote.git("rev-parse", `refs/majordomus/work/${carry(laptop)}:payload`);
  laptop.git("switch", "-qc", "feature", "main");
  laptop.commit({ "pushed.bat": "one\r\n" });
  laptop.git("push", "-q", "origin", "feature");
  laptop.commit({ "unpushed.txt": "1" });
  laptop.write("a.txt", "mixed\r\nends\n");
  laptop.write("plans.vault", "plain");
  const id = carry(laptop);
  const { state } = JSON.parse(laptop.read(".ai/local/state/code.json")).held.find(({ record }) => record === id);
  assert.is(laptop.git("show", `${state}:plans.vault`), "cynva");

  for (const hook of ["post-checkout", "post-merge", "post-index-change", "reference-transaction", "pre-push"]) {
    desktop.write(`.git/hooks/${hook}`, `#!/bin/sh\necho ${hook} >>"${world.root}/hooks-run"\n`);
    chmodSync(desktop.path(`.git/hooks/${hook}`), 0o755);
  }
  const { actions } = desktop.json("arrive --take", { status: 10 }).plan;
  assert.ok(actions.includes(`majordomus arrive --take --record ${id.slice(0, 12)}`), actions.join());
  assert.ok(take(desktop, "--record", id).resumed);
  assert.not(existsSync(`${world.root}/hooks-run`));
  assert.equal(workOf(desktop), workOf(laptop));
  assert.is(desktop.git("rev-parse", "--abbrev-ref", "@{upstream}"), "origin/feature");
  assert.is.not(desktop.exec(["git", "cat-file", "-e", other]).status, 0);
});

test("work that was committed and pushed elsewhere replaces the edits that it came from", () => {
  const { world, laptop, desktop } = twoMachines();
  laptop.write("a.txt", "begun");
  carry(laptop);
  take(desktop);
  desktop.commit({ "a.txt": "finished" });
  desktop.git("push", "-q");
  desktop.json("leave", { input: body() });
  assert.equal(codeOn(world.remote), []);
  assert.is(take(laptop).code.backups.length, 1);
  assert.equal(workOf(laptop), workOf(desktop));
});

test.run();
