// Which branch a decision, a question or a handover belongs to, as branches are made, renamed and deleted.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, lacks } from "../support/episodes.ts";
import { leave, storedRecord, team } from "../support/journey.ts";
import { body, World } from "../support/world.ts";
import { findsWork, work, worktree } from "./work.ts";

const sentWith = (dev, state) =>
  (storedRecord(dev, leave(dev, state)).decisions ?? []).map(({ title }) => title).join();
const listed = (dev, ...flags) => dev.json(["decision", "list", ...flags]).decisions;
const context = (dev) => dev.run("context").stdout;
const WORK = ["Write its tests.", "Rounding", "Cents", "Refunds?"];

/** Git's reflogs count in seconds, so what it does next is dated a little later. */
function aMomentLater(dev, seconds = 5) {
  const time = Math.floor(Date.now() / 1000) + seconds;
  dev.env.GIT_COMMITTER_DATE = `${time} +0000`;
  dev.clock = () => new Date(time * 1000);
}

test("a decision or a question with no task stays with its branch, and a new branch's first leave says so", () => {
  const dev = new World().clone("dev");
  for (const line of ["decision add Cents --why Exact", "question add Refunds?"]) dev.json(line);
  dev.git("switch", "-q", "-c", "hotfix");
  lacks(context(dev), "Cents", "Refunds?");
  const first = dev.json("leave", { input: body() });
  holds(first.did_not_travel.join(), "2 decisions or questions recorded on main");
  assert.is(storedRecord(dev, first.publish.record.id).decisions, undefined);
  assert.equal(dev.json("leave", { input: body("More.") }).did_not_travel, []);
  assert.equal(listed(dev, "--all").map(({ branch }) => branch), ["main"]);
  assert.equal(dev.json("search cents").matches.map(({ branch }) => branch), ["main"]);
  dev.git("switch", "-q", "main");
  holds(sentWith(dev), "Cents");
});

test("a decision keeps its branch through a rename, a rotation, and the same title elsewhere on another day", () => {
  const dev = new World().clone("dev");
  dev.git("switch", "-q", "-c", "side");
  dev.json("decision add Cents --why Exact", { now: new Date(Date.now() - 2 * 86_400_000) });
  dev.git("branch", "-m", "vat");
  dev.git("switch", "-q", "main");
  dev.json("decision add Cents --why Cheap");
  dev.json("checkpoint --body Later");
  assert.ok(dev.json("history --rotate --keep 1").archived > 0);
  holds(context(dev), "Cheap");
  lacks(context(dev), "Exact");
  assert.equal(listed(dev, "--all").map(({ why, branch }) => [why, branch]), [["Exact", "vat"], ["Cheap", "main"]]);
  dev.git("switch", "-q", "vat");
  holds(context(dev), "Exact");
  lacks(context(dev), "Cheap");
});

test("a resumed decision is briefed and sent on only where it was resumed", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  laptop.json("decision add Cents --why Exact");
  leave(laptop);
  desktop.json("arrive");
  desktop.git("switch", "-q", "-c", "hotfix");
  lacks(context(desktop) + sentWith(desktop), "Cents");
  desktop.git("switch", "-q", "main");
  holds(context(desktop), "Cents");
  holds(sentWith(desktop, "More."), "Cents");
});

test("the work of a detached HEAD goes to the branch that is made there, and outlives its worktree", () => {
  const dev = new World().clone("dev");
  const side = worktree(dev, "side", "--detach");
  side.json("decision add Early --why Loose");
  side.git("switch", "-q", "-c", "first");
  holds(context(side), "Early");
  aMomentLater(side);
  side.git("switch", "-q", "--detach");
  lacks(context(side), "Early");

  const other = worktree(dev, "other", "--detach");
  const record = work(other);
  other.git("switch", "-q", "-c", "vat");
  holds(context(other), ...WORK);
  dev.git("worktree", "remove", "../other");
  dev.git("switch", "-q", "vat");
  findsWork(dev, record);
});

test("a branch does not take what was written on another detached HEAD, or before a switch to one that existed", () => {
  const dev = new World().clone("dev");
  dev.git("branch", "old");
  aMomentLater(dev, 5);
  dev.git("switch", "-q", "--detach");
  dev.json("handover", { input: body() });
  dev.git("switch", "-q", "old");
  lacks(context(dev), "Write its tests.");
  aMomentLater(dev, 10);
  dev.commit();
  dev.git("switch", "-q", "--detach");
  dev.git("switch", "-q", "-c", "hotfix");
  lacks(context(dev), "Write its tests.");
});

function withDeletedBranch() {
  const dev = new World().clone("dev");
  dev.git("switch", "-q", "-c", "fix");
  const commit = dev.commit({ "fix.txt": "1" });
  dev.git("push", "-q", "origin", "fix");
  const record = work(dev);
  dev.git("switch", "-q", "main");
  aMomentLater(dev);
  return { dev, commit, record };
}

test("a name that is used again for new work starts empty, and on a line of its own", () => {
  const { dev } = withDeletedBranch();
  dev.git("branch", "-q", "-D", "fix");
  dev.git("switch", "-q", "-c", "fix", "main");
  const { stdout, stderr } = dev.run("context");
  holds(stderr, "fix was deleted and made again");
  lacks(stdout, ...WORK);
  dev.json("start Another");
  const next = storedRecord(dev, leave(dev, "New."));
  assert.equal([next.parent, next.task.title, next.decisions], [undefined, "Another", undefined]);
  holds(context(dev), "New.");
  assert.equal(dev.json("search cents").matches.map(({ branch }) => branch), ["fix"]);
});

test("a branch that is made again from the remote, or from its commit, keeps its work", () => {
  for (const start of [() => "origin/fix", (commit) => commit]) {
    const { dev, commit, record } = withDeletedBranch();
    dev.git("branch", "-q", "-D", "fix");
    dev.git("switch", "-q", "-c", "fix", start(commit));
    findsWork(dev, record);
  }
});

test("a branch that was renamed unseen keeps its work when its old name is used again", () => {
  const { dev, record } = withDeletedBranch();
  dev.git("branch", "-m", "fix", "vat");
  aMomentLater(dev, 10);
  dev.git("switch", "-q", "-c", "fix", "main");
  lacks(context(dev), ...WORK);
  dev.git("switch", "-q", "vat");
  findsWork(dev, record);
});

test.run();
