// The worktrees of a clone share one home for their state, and each finds only its own work there.
import { existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, hook, lacks, ledger, names, STATE } from "../support/episodes.ts";
import { leave, storedRecord, team } from "../support/journey.ts";
import { freshBody } from "../support/plain-git.ts";
import { devices } from "../support/private.ts";
import { body, World } from "../support/world.ts";
import { findsWork, work, worktree } from "./work.ts";

const DOCUMENTED = ["continuity.json", "decisions.md", "handovers", "ledger.jsonl", "open-questions.md"];
const documentedIn = (machine) => names(machine, "").filter((name) => DOCUMENTED.includes(name));
const holdsNoWork = (machine) =>
  assert.equal([...documentedIn(machine).filter((name) => name !== "handovers"), ...names(machine, "handovers")], []);

/**
 * Runs `steps` while the home can be read but not written. Unlike a mode, a file in the place of its locks stops root
 * too.
 */
function sandboxed(dev, steps) {
  rmSync(dev.path(STATE, "locks"), { recursive: true, force: true });
  dev.write(`${STATE}/locks`, "");
  const result = steps();
  rmSync(dev.path(STATE, "locks"));
  return result;
}

test("a worktree's work is kept in the main checkout, and its paths lead there", () => {
  const dev = new World().clone("dev");
  const side = worktree(dev, "side", "-b", "side");
  work(side);
  assert.equal(documentedIn(dev), DOCUMENTED);
  holdsNoWork(side);
  const { path } = side.json("handover --resolve").handover;
  assert.is(path, dev.path(STATE, "handovers", names(dev, "handovers")[0]));
  assert.equal([dev, side].map((checkout) => checkout.git("status", "--porcelain")), ["", ""]);
});

test("the worktrees of a bare clone share a home in its git folder", () => {
  const world = new World();
  const bare = world.clone("dev", "--bare");
  const record = work(worktree(bare, "first", "-b", "side"));
  assert.equal(documentedIn(bare.at(bare.path("majordomus"))), DOCUMENTED);
  bare.git("worktree", "remove", "../first");
  findsWork(worktree(bare, "second", "side"), record);
});

for (const mainFirst of [true, false]) {
  test(`with git's folder kept apart, one home is found when the ${mainFirst ? "main" : "linked"} checkout begins`, () => {
    const world = new World();
    const dev = world.clone("dev", `--separate-git-dir=${join(world.root, "apart.git")}`);
    if (mainFirst) hook(dev, "start", "a");
    if (mainFirst) hook(dev, "end", "a");
    const record = work(worktree(dev, "side", "-b", "side"));
    dev.git("worktree", "remove", "../side");
    dev.git("switch", "-q", "side");
    findsWork(dev, record);
    assert.equal(documentedIn(dev), DOCUMENTED);
  });
}

test("a clone that is moved keeps the work of its worktrees", () => {
  const dev = new World().clone("dev");
  const side = worktree(dev, "side", "-b", "side");
  const record = work(side);
  const moved = dev.at(dev.path("..", "moved"));
  renameSync(dev.dir, moved.dir);
  moved.git("worktree", "repair");
  findsWork(side, record);
});

test("two worktrees with a detached HEAD keep their work apart", () => {
  const dev = new World().clone("dev");
  const [left, right] = ["left", "right"].map((name) => worktree(dev, name, "--detach"));
  left.json("start Left");
  left.json("handover", { input: body("So far.", "Go left.") });
  lacks(right.run("context").stdout, "Left", "Go left.");
  right.json("start Right");
  const ids = [right, left].map((checkout) => leave(checkout));
  const records = ids.map((id) => storedRecord(dev, id));
  assert.equal(records.map(({ task, parent, source }) => [task.title, parent, source.branch]), [
    ["Right", undefined, undefined],
    ["Left", undefined, undefined],
  ]);

  for (const line of ["session start", "question add Which?", "checkpoint --derive"]) left.json(line);
  for (const line of ["checkpoint --list", "finish --check", "history", "search Go", "session status"]) {
    assert.match(left.run(`${line} --json`).stdout, /"branch": "DETACHED"/, line);
  }
  assert.is(right.json("question list --all").questions[0].other_branch, "DETACHED");

  dev.git("worktree", "remove", "../left");
  const again = worktree(dev, "left", "--detach");
  lacks(again.run("context").stdout, "Left");
  holds(again.run(`arrive --record ${ids[1]}`).stdout, "> Write its tests.");
});

/** The laptop has two detached worktrees. The desktop has continued the work of `left`, after `right` left its own. */
function continuedWhileDetached() {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const [left, right] = ["left", "right"].map((name) => worktree(laptop, name, "--detach"));
  desktop.git("switch", "-q", "--detach");
  leave(left, "Left.");
  desktop.json("arrive");
  const own = leave(right, "Right.");
  return { laptop, left, right, own, continued: leave(desktop, "Left, further.") };
}

test("a hands-off start in one detached worktree leaves another's work to it", () => {
  const { laptop, left, right, own, continued } = continuedWhileDetached();
  for (const name of ["autoSync", "autoResume"]) laptop.git("config", `majordomus.${name}`, "true");
  const positions = [right, left].map((checkout) => {
    checkout.json("continuity auto-sync --occasion arrival");
    return checkout.json("continuity status").position.record;
  });
  assert.equal(positions, [own, continued]);
});

test("a detached worktree is offered the next step of its work, even if another has taken that", () => {
  const { left, right, continued } = continuedWhileDetached();
  right.json(`arrive --record ${continued}`);
  assert.equal(left.json("status").waiting.map(({ id }) => id), [continued]);
  left.json("sync");
  assert.equal([left, right].map((checkout) => checkout.json("status").handover.state), ["moved_on", "current"]);
  lacks(right.run("context").stdout, "majordomus arrive");
  assert.is(left.json("arrive").position.record, continued);
});

test("a question of another worktree's branch is not answered by its number or its words", () => {
  const dev = new World().clone("dev");
  dev.json("question add Whose?");
  const side = worktree(dev, "side", "-b", "side");
  for (const named of ["1", "Whose"]) {
    const { error } = side.json(`question resolve ${named} --answer Mine`, { status: 12 });
    holds(error.message, "Question 1 was asked in another worktree, on main.");
  }
  assert.is(dev.json("question resolve 1 --answer Mine").question.text, "Whose?");
});

for (const isSandboxed of [false, true]) {
  test(`a file that was excluded ${isSandboxed ? "in a sandbox " : ""}stays out when its branch moves to another worktree`, () => {
    const dev = new World().clone("dev");
    dev.git("config", "majordomus.carry", "true");
    const side = worktree(dev, "side", "-b", "side");
    for (const name of ["mine.txt", "work.txt"]) side.write(name, name);
    const exclude = () => leave(side, "Begun.", "--exclude", "mine.txt");
    if (isSandboxed) sandboxed(dev, exclude);
    else exclude();
    side.git("stash", "-q", "-u");
    hook(side, "start", "a");
    dev.git("worktree", "remove", "../side");
    dev.git("branch", "-m", "side", "vat");
    dev.git("switch", "-q", "vat");
    dev.git("stash", "pop", "-q");

    const stayed = (...flags) => dev.json(["leave", ...flags], { input: freshBody() }).publish.code.stayed;
    assert.equal([stayed(), stayed("--carry"), stayed()], [[{ path: "mine.txt", why: "excluded" }], [], []]);
  });
}

test("a worktree does not take the main checkout's task, decisions or questions", () => {
  const dev = new World().clone("dev");
  for (const line of ["decision add Loose --why Early", "question add Whose?", "start Mine"]) dev.json(line);
  const side = worktree(dev, "side", "-b", "side");
  lacks(side.run("context").stdout, "Loose", "Whose?", "Mine");
  const { task, decisions } = storedRecord(side, leave(side));
  assert.equal([task, decisions], [undefined, undefined]);
  assert.is(storedRecord(dev, leave(dev)).task.title, "Mine");
});

test("work that one worktree has resumed waits in no other, and the banner agrees", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  laptop.git("switch", "-q", "-c", "side");
  laptop.git("push", "-q", "origin", "side");
  leave(laptop);
  desktop.git("fetch", "-q");
  const side = worktree(desktop, "side", "side");
  desktop.json("sync");
  const banners = () => [desktop, side].map((checkout) => checkout.run("preflight").stdout.includes("laptop"));
  assert.equal(banners(), [true, true]);
  assert.ok(side.json("arrive").resumed);
  assert.equal(banners(), [false, false]);
  assert.equal(desktop.json("status").waiting, []);
});

test("a sandboxed worktree saves in its own folder, and the next hook moves that in", () => {
  const dev = new World().clone("dev");
  const side = worktree(dev, "side", "-b", "side");
  for (const line of ["start Rounding", "question add Refunds?", "question add Which?"]) side.json(line);
  sandboxed(dev, () => {
    side.json("decision add Cents --why Exact");
    side.json("question resolve Which --answer Both");
    assert.ok(existsSync(side.path(side.json("handover", { input: body() }).path)));
    holds(side.run("context").stdout, "> Write its tests.", "> Rounding", "Cents");
  });
  assert.equal(names(dev, "handovers"), []);
  dev.json("decision add Meanwhile --why Elsewhere");

  hook(side, "start", "a");
  holdsNoWork(side);
  dev.git("worktree", "remove", "../side");
  assert.equal(ledger(dev, "decision.recorded").length, 2);
  assert.equal(ledger(dev, "task.started").length, 1);
  dev.git("switch", "-q", "side");
  const briefing = briefed(dev, "b");
  holds(briefing, "> Write its tests.", "> Rounding", "Cents", "> Refunds?");
  lacks(briefing, "> Which?");
});

test("work that cannot be moved in stays where it is, is still found, and the cause is said", () => {
  const dev = new World().clone("dev");
  const side = worktree(dev, "side", "-b", "side");
  sandboxed(dev, () => side.json("handover", { input: body() }));
  symlinkSync(dev.home, dev.path(STATE, "handovers"));
  const { stdout, stderr } = side.run("context");
  holds(stdout, "> Write its tests.");
  holds(stderr, "could not be moved", `${STATE}/handovers is tracked by git or is a link`);

  rmSync(dev.path(STATE, "handovers"));
  assert.is(side.run("context").stderr, "");
  assert.equal([dev, side].map((checkout) => names(checkout, "handovers").length), [1, 0]);
});

test.run();
