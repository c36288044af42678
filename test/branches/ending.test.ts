// Work ends by `done` or by a merge, and offers on other branches stand in nobody's way.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, lacks } from "../support/episodes.ts";
import { codes, leave, signer, storedRecord, sync, tamper } from "../support/journey.ts";
import { body, World } from "../support/world.ts";

function two() {
  const world = new World();
  return [world.clone("laptop"), world.clone("desktop"), world];
}

test("questions travel with their answers, and hold back `done` until they are answered", () => {
  const [laptop, desktop] = two();
  for (const line of ["start Rounding", "question add Refunds?", "question add /home/someone/notes.txt?"]) {
    laptop.json(line);
  }
  const { stayed } = laptop.json("leave", { input: body() });
  holds(stayed.join(), "1 open question (2)");
  assert.is(desktop.json("arrive").decisions_carried, 0);
  assert.equal(desktop.json("question list").questions.map(({ text }) => text), ["Refunds?"]);
  assert.equal(codes(desktop.json("done", { status: 10 }).unmet), ["open_question"]);
  desktop.json("question resolve 1 --answer Same");
  leave(desktop, "Answered.");
  laptop.json("arrive");
  assert.equal(laptop.json("question list --all").questions.map(({ answer }) => answer), ["Same", undefined]);
  assert.equal(laptop.json("done", { status: 10 }).unmet, laptop.json("finish", { status: 10 }).unmet);
  laptop.json("question resolve 2 --answer Gone");
  const { task } = storedRecord(laptop, laptop.json("done").publish.record.id);
  assert.equal([task.title, task.outcome], ["Rounding", "completed"]);
});

test("`done` with no task ends the work everywhere, also where it had gone further", () => {
  const [laptop, desktop, world] = two();
  assert.is(laptop.json("done", { status: 12 }).error.code, "no_work");
  leave(laptop);
  desktop.json("arrive");
  const further = leave(desktop, "Further.");
  const { record } = laptop.json("done merged at last").publish;
  const { task, handover } = storedRecord(laptop, record.id);
  assert.equal([record.parent, task.title, task.outcome], [further, "Ship the importer.", "completed"]);
  holds(handover.body, "merged at last");
  assert.is(laptop.json("done").publish.written, false);
  for (const machine of [laptop, desktop, world.clone("third")]) {
    assert.equal(sync(machine).resumable, []);
    lacks(briefed(machine, "a"), "Write its tests.");
  }
  assert.is(desktop.json("status").handover.state, "done");
});

test("a branch that was merged or squashed and then deleted is no longer offered, and any other is", async () => {
  const [laptop, desktop, world] = two();
  const device = await signer("laptop", laptop);
  const names = ["merged", "squashed", "forwarded", "kept", "closed", "unpushed", "empty"];
  const files = [];
  for (const branch of names) {
    laptop.git("switch", "-q", "-c", branch, "main");
    const head = branch === "empty" ? laptop.git("rev-parse", "HEAD") : laptop.commit({ [branch]: branch });
    files.push((await device.sign({ source: { branch, head } })).file);
  }
  tamper(world.remote, files);
  laptop.git("push", "-q", "origin", ...names.slice(0, 5));
  desktop.git("fetch", "-q");
  const offered = (machine) => sync(machine).resumable.map(({ branch }) => branch).sort();
  assert.equal(offered(desktop), names.toSorted());

  laptop.git("switch", "-q", "main");
  laptop.git("merge", "-q", "--ff-only", "forwarded");
  for (const branch of ["merged", "kept"]) laptop.git("merge", "-q", "--no-ff", "-m", "merge", branch);
  laptop.git("merge", "-q", "--squash", "squashed");
  laptop.commit();
  laptop.git("push", "-q", "origin", "main", ":merged", ":squashed", ":forwarded", ":closed");
  desktop.git("fetch", "-q");
  assert.equal(offered(desktop), ["closed", "empty", "kept", "unpushed"]);
  // A new clone lacks the squashed commit, and cannot tell a fast-forward from a branch with no commit.
  assert.equal(offered(world.clone("third")), ["closed", "empty", "forwarded", "kept", "squashed", "unpushed"]);
});

test("300 offers on other branches are counted, and this branch is briefed", async () => {
  const [laptop, , world] = two();
  const device = await signer("desktop", laptop);
  const offer = async (at) => (await device.sign({ source: { branch: `topic-${at}` } })).file;
  laptop.json("handover", { input: body() });
  tamper(world.remote, [await offer(0)]);
  assert.equal(codes(laptop.json("arrive", { status: 10 }).plan.blockers), ["branch_differs"]);
  tamper(world.remote, await Promise.all(Array.from({ length: 299 }, (_, at) => offer(at + 1))));
  const { stdout, status } = laptop.run("arrive");
  assert.is(status, 0);
  holds(stdout, "Other work that waits:", "- and 297 more", "> Write its tests.");
  assert.is(laptop.json("continuity plan", { status: 10 }).status, "choose_record");
  holds(laptop.run("preflight").stdout, "300 handovers", "and 295 more");
  assert.is(laptop.json("status").waiting_total, 300);
});

test.run();
