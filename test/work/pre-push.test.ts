import { chmodSync, existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { World } from "../support/world.ts";

const HOOK = ".git/hooks/pre-push";

function push(dev, refspecs, env) {
  const { status, stdout, stderr } = dev.exec(["git", "push", "-q", "origin", ...refspecs.split(" ")], { env });
  return { status, said: stderr + stdout };
}

/** A clone whose task on main has strayed from its scope. */
function strayed(world = new World()) {
  const dev = world.clone("dev's café");
  dev.json("start VAT --scope src");
  dev.commit({ "docs/a.md": "a" });
  return dev;
}

function worktree(dev, branch) {
  const other = dev.at(dev.path("..", branch.replace("/", "-")));
  dev.git("worktree", "add", "-q", "-b", branch, other.dir, "origin/main");
  return other;
}

const lineToAdd = (dev) => /^ *(.*finish --check --pushed.*)$/m.exec(dev.run("init --pre-push").stdout)[1];

test("each branch is judged by the task of the worktree that has it, from wherever it is pushed", () => {
  const world = new World();
  const dev = strayed(world);
  dev.json("init --pre-push");
  const kept = worktree(dev, "fix/kept");
  kept.json("start Docs --scope docs");
  kept.commit({ "docs/b.md": "b" });
  kept.json("question add Why");
  worktree(dev, "idle");
  dev.git("branch", "loose");

  const passed = push(dev, "fix/kept idle loose");
  assert.is(passed.status, 0, passed.said);
  assert.match(passed.said, /^fix\/kept: passed \(task t-.*\n {2}warning: Question 1 is open/m);
  assert.match(passed.said, "idle: passed (no active task)\n");
  assert.match(passed.said, "loose: passed (no worktree has it checked out)\n");
  assert.not.match(passed.said, "main");

  for (const [from, refspec] of [[dev, "main"], [kept, "main"], [kept, "loose:main"]]) {
    const { status, said } = push(from, refspec);
    assert.is(status, 1);
    assert.match(said, /^main: refused .*\n {2}blocker: .* docs\/a\.md/m);
  }
  assert.is.not(world.remote.git("rev-parse", "main"), dev.git("rev-parse", "main"));

  // What is damaged in a worktree's own folder is not moved to the clone's home, and so harms no other branch.
  kept.write(".ai/local/.gitignore", "*\n");
  kept.write(".ai/local/state/current.yaml", "garbage");
  kept.commit();
  assert.match(push(dev, "fix/kept main").said, /^(?=.*fix\/kept: passed [^\n]*damaged)(?=.*main: refused)/s);

  dev.json("finish --outcome partial");
  assert.is(push(dev, "main").status, 0);
});

test("records, store branches, tags and deletions are skipped without a word", () => {
  const dev = strayed();
  dev.git("push", "-q", "origin", "HEAD:refs/heads/gone");
  dev.json("init --pre-push");
  const silent = { status: 0, said: "" };
  assert.equal(push(dev, "HEAD:refs/majordomus/continuity HEAD:refs/tags/v1 :gone"), silent);
  assert.equal(push(dev, "HEAD:refs/heads/flagged", { MAJORDOMUS_PUSHING: "refs/heads/flagged" }), silent);
  dev.git("config", "majordomus.ref", "refs/heads/personal");
  dev.write(".ai/repo/continuity.yaml", "ref: refs/heads/shared\n");
  assert.equal(push(dev, "HEAD:refs/heads/personal HEAD:refs/heads/shared"), silent);
  dev.write(".ai/repo/continuity.yaml", "ref: [");
  assert.match(push(dev, "main").said, /warning: .*continuity\.yaml.*main: refused/s);
});

test("an existing hook is left alone, and the line printed for it works", () => {
  const dev = strayed();
  const own = "#!/bin/sh -e\necho mine\n";
  dev.write(HOOK, own);
  chmodSync(dev.path(HOOK), 0o755);
  const line = lineToAdd(dev);
  assert.is(dev.read(HOOK), own);
  dev.write(HOOK, `${own}${line}\n`);
  const { status, said } = push(dev, "main");
  assert.is(status, 1);
  assert.match(said, /mine\nmain: refused/);
});

test("with core.hooksPath nothing is written, and the line works there", () => {
  const dev = strayed();
  dev.git("config", "core.hooksPath", "../hooks");
  const line = lineToAdd(dev);
  assert.not(existsSync(dev.path(HOOK)) || existsSync(dev.path("../hooks")));
  dev.write("../hooks/pre-push", `#!/bin/sh\n${line}\n`);
  chmodSync(dev.path("../hooks/pre-push"), 0o755);
  assert.match(push(dev, "main").said, "main: refused");
});

test("a program that has gone blocks no push, and init points the hook at the new one", () => {
  const dev = strayed();
  dev.json("init --pre-push");
  dev.write(HOOK, dev.read(HOOK).replaceAll(/majordomus\.c?js/g, "removed.js"));
  const { status, said } = push(dev, "main", { PATH: dev.git("--exec-path") });
  assert.equal([status, said], [0, "majordomus is not installed here, so this push was not checked.\n"]);
  dev.json("init --pre-push");
  dev.commit();
  assert.match(push(dev, "main").said, "main: refused");
});

test("--pushed reads a file, and names a line that is not git's", () => {
  const dev = strayed();
  const line = `HEAD@{1 second ago} ${dev.git("rev-parse", "HEAD")} refs/heads/main ${"0".repeat(40)}\r\n`;
  dev.write("../pushed", line);
  assert.is(dev.json("finish --check --pushed ../pushed", { status: 10 }).branches[0].branch, "main");
  assert.match(dev.json("finish --check --pushed -", { input: `${line}main\n`, status: 2 }).error.message, "Line 2");
});

test.run();
