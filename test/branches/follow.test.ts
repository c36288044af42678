// A branch's work is found from any checkout, under any name of the branch, and in the window that wrote it.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, hook, hookLine, inside, lacks } from "../support/episodes.ts";
import { leave, storedRecord } from "../support/journey.ts";
import { body, World } from "../support/world.ts";
import { findsWork, work, worktree } from "./work.ts";

test("work outlives its worktree, and a rename made after that", () => {
  const dev = new World().clone("dev");
  const record = work(worktree(dev, "side", "-b", "side"));
  dev.git("worktree", "remove", "../side");
  lacks(dev.run("context").stdout, "Rounding", "Refunds?");
  dev.git("branch", "-m", "side", "vat");
  dev.git("switch", "-q", "vat");
  findsWork(dev, record);
});

test("work goes from the main checkout to a worktree and back", () => {
  const dev = new World().clone("dev");
  dev.git("switch", "-q", "-c", "side");
  const record = work(dev);
  dev.git("switch", "-q", "main");
  const side = worktree(dev, "side", "side");
  findsWork(side, record);
  side.json("question resolve Refunds --answer Same");
  side.git("switch", "-q", "--detach");
  dev.git("switch", "-q", "side");
  const context = dev.run("context").stdout;
  holds(context, "> All done.");
  lacks(context, "Refunds?", "unpublished");
});

test("state that a branch has committed is not copied out of another worktree", () => {
  const world = new World();
  const author = world.clone("author");
  author.json("handover", { input: body("PLANTED", "PLANTED") });
  author.git("switch", "-q", "-c", "theirs");
  author.git("add", "-f", ".ai");
  author.commit();
  author.git("push", "-q", "origin", "theirs");
  const dev = world.clone("dev");
  worktree(dev, "review", "theirs");
  lacks(dev.run("context").stdout, "PLANTED");
});

test("work follows a rename, and a new branch of the old name starts empty", () => {
  const dev = new World().clone("dev");
  const record = work(dev);
  const { path } = dev.json("handover --resolve").handover;
  dev.git("branch", "-m", "vat");
  dev.git("switch", "-q", "-c", "main");
  lacks(dev.run("context").stdout, "Write its tests.", "Rounding", "Refunds?");
  dev.git("switch", "-q", "vat");
  assert.is(dev.json("handover --resolve").handover.path, path);
  findsWork(dev, record);
});

test("a stopped rebase is briefed for its branch", () => {
  const dev = new World().clone("dev");
  dev.git("switch", "-q", "-c", "side");
  dev.commit({ "README.md": "Ours." });
  dev.json("handover", { input: body() });
  dev.git("switch", "-q", "main");
  dev.commit({ "README.md": "Theirs." });
  for (const backend of ["--merge", "--apply"]) {
    assert.is(
      dev.exec(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", "rebase", backend, "main", "side"])
        .status,
      1,
    );
    holds(
      briefed(dev, backend),
      "branch side",
      "A rebase of this branch has stopped",
      "(exact, ",
      "> Write its tests.",
    );
    dev.git("rebase", "--abort");
  }
});

test("a task started on the default branch goes to the first branch that hands over, and to no other", () => {
  const dev = new World().clone("dev");
  dev.json("start Feature --scope src");
  dev.git("switch", "-q", "-c", "feature");
  dev.json("question add Which?");
  dev.json("decision add Cents --why Exact");
  const first = storedRecord(dev, leave(dev));
  dev.git("switch", "-q", "-c", "hotfix", "main");
  const hotfix = storedRecord(dev, leave(dev));
  assert.equal([first.task.title, hotfix.task, hotfix.decisions], ["Feature", undefined, undefined]);
  dev.json("start Hotfix");
  assert.ok(dev.json("finish").finished);
  dev.git("switch", "-q", "feature");
  assert.is(dev.json("start Another", { status: 15 }).error.code, "task_active");
  dev.json("start --amend Renamed --scope src,docs");
  const amended = storedRecord(dev, leave(dev, "More."));
  assert.equal(amended.task, { ...first.task, title: "Renamed", scope: ["src", "docs"] });
  assert.equal(amended.decisions, first.decisions);
});

test("each window gets its own handover back after /clear, and a new window gets the latest", () => {
  const dev = new World().clone("dev");
  const start = (session_id, source) =>
    dev.json(hookLine("start"), { input: JSON.stringify({ session_id, source }) }).context;
  for (const name of ["left", "right"]) {
    start(name, "startup");
    dev.json("handover", inside(name, body("So far.", `Go ${name}.`)));
  }
  for (const [ended, begun] of [["left", "left2"], ["left2", "left3"]]) {
    hook(dev, "end", ended, "clear");
    holds(start(begun, "clear"), "> Go left.");
  }
  hook(dev, "end", "left3", "clear");
  holds(start("third", "startup"), "> Go right.");
});

test.run();
