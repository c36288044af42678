// `done --branch` ends work that is not at hand, and touches nothing that is.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { carry, codeOn, twoMachines, workOf } from "../support/code.ts";
import { briefed, holds, lacks, ledger } from "../support/episodes.ts";
import { leave, storedRecord } from "../support/journey.ts";
import { assertUnseen, devices, paste, whileAway } from "../support/private.ts";
import { handsOffMachines, round, save, savesOn, start } from "../support/saves.ts";
import { body } from "../support/world.ts";
import { worktree } from "./work.ts";

const ALL_ENDED = "No machine will be offered this work.";
const offered = (machine) => machine.json("sync").resumable.map(({ id }) => id);
const on = (machine, branch) => machine.git("switch", "-q", "-c", branch, "main");
const toMain = (machine) => machine.git("switch", "-q", "main");

function assertGone(...machines) {
  for (const machine of machines) {
    assert.equal(offered(machine), []);
    const { standing, elsewhere } = machine.json("status");
    assert.equal([standing.waiting, standing.older, elsewhere], [[], undefined, undefined]);
  }
}

test("work that was never here ends, its code is kept, and this checkout stays as it is", () => {
  const { world, laptop, desktop } = twoMachines();
  on(laptop, "vat");
  laptop.commit({ "vat.txt": "committed\n" });
  laptop.write("a.txt", "edited\n");
  const record = carry(laptop);
  for (const line of ["start Zebras", "question add Zebras?", "decision add Zebras --why Zebras"]) desktop.json(line);
  desktop.write("zebras.txt", "1");
  desktop.json("handover --objective Zebras --state Zebras --next Zebras");
  const before = [workOf(desktop), desktop.json("status").task, desktop.json("status").handover];

  const { stdout } = desktop.run("done --branch vat Dropped");
  holds(stdout, "Done on \"vat\": Ship the importer.", ALL_ENDED);
  assert.equal([workOf(desktop), desktop.json("status").task, desktop.json("status").handover], before);
  const ending = storedRecord(desktop, desktop.json("continuity status").lines[0].heads[0].id);
  assert.equal([ending.parent, ending.source.branch], [record, "vat"]);
  assert.not.match(JSON.stringify(ending), /zebras/i);
  assertGone(laptop, desktop);
  assert.equal([codeOn(world.remote), laptop.json("status").handover.state], [[], "done"]);
  assert.is(desktop.json("done --branch vat").had_ended, true);
  paste(desktop, stdout, /git stash push.*/);
  assert.equal([desktop.read("vat.txt"), desktop.read("a.txt")], ["committed\n", "edited\n"]);
});

test("the commits of a deleted branch are kept, from a detached HEAD too, and its name starts afresh", () => {
  const { world, laptop, desktop } = twoMachines();
  on(laptop, "vat");
  laptop.commit({ "vat.txt": "committed\n" });
  const record = carry(laptop);
  laptop.git("switch", "-q", "--detach", "main");
  laptop.git("branch", "-q", "-D", "vat");
  holds(laptop.run("done --branch refs/heads/vat").stdout, `refs/majordomus/backup/${record}`, ALL_ENDED);
  assert.is(laptop.git("show", `refs/majordomus/backup/${record}:vat.txt`), "committed");
  assertGone(laptop, desktop);
  assert.equal(codeOn(world.remote), []);
  on(laptop, "vat");
  const next = leave(laptop, "Afresh.");
  assert.equal(offered(desktop), [next]);
});

test("work that was never sent ends here, whatever its task lacks, and nothing goes", () => {
  const { world, laptop } = twoMachines();
  on(laptop, "vat");
  for (const line of ["start Rounding --scope src", "question add Refunds?"]) laptop.json(line);
  laptop.commit({ "stray.txt": "1" });
  laptop.json("handover", { input: body() });
  toMain(laptop);
  holds(laptop.run("done --branch vat").stdout, "nothing was published", "closed as partial");
  assert.is(world.remote.git("for-each-ref", "refs/majordomus"), "");
  assertGone(laptop);
  holds(laptop.json("done --branch other", { status: 12 }).error.message, "No other branch has any.");
  laptop.git("switch", "-q", "vat");
  const { handover, unsent, task } = laptop.json("status");
  assert.equal([handover.state, unsent.handover, task], ["done", false, undefined]);
});

test("an open question that came with the work is not in the way", () => {
  const { laptop, desktop } = twoMachines();
  on(laptop, "vat");
  for (const line of ["start Rounding", "question add Refunds?"]) laptop.json(line);
  leave(laptop);
  holds(desktop.run("done --branch origin/vat").stdout, "Done on \"vat\": Rounding", ALL_ENDED);
  assert.equal(desktop.json("question list --all").questions, []);
  assertGone(laptop, desktop);
});

test("a name with no work lists those that have some, and this branch's name is plain done", () => {
  const { laptop, desktop } = twoMachines();
  for (const name of ["vat", "origin/vat"]) {
    on(laptop, name);
    leave(laptop, name);
  }
  on(desktop, "draft");
  for (const line of ["start Draft", "question add Why?"]) desktop.json(line);
  const { code, message } = desktop.json("done --branch vta", { status: 12 }).error;
  assert.is(code, "no_work");
  holds(message, "\"vat\"", "\"origin/vat\"", "\"draft\"");
  assert.is(desktop.json("done --branch origin/vat").branch, "origin/vat");
  assert.equal(desktop.json("sync").resumable.map(({ branch }) => branch), ["vat"]);
  for (const name of ["draft", "refs/heads/draft"]) {
    assert.is(desktop.json(["done", "--branch", name], { status: 10 }).unmet[0].code, "open_question");
  }
});

test("every line and side of one's own ends, and a teammate's line does not, even the second time", () => {
  const [world, laptop, desktop, tablet, mate] = devices(3, "laptop", "desktop", "tablet", "mate");
  for (const machine of [laptop, desktop, tablet, mate]) on(machine, "vat");
  leave(laptop, "Begun.");
  desktop.json("arrive");
  const carried = [laptop, desktop, tablet].map((machine, at) => {
    machine.write("a.txt", `side ${at}\n`);
    return carry(machine);
  });
  const theirs = leave(mate, "Theirs.");
  tablet.git("stash", "-q");
  toMain(tablet);
  tablet.json(["continuity", "dismiss", carried[0]]);
  const { stdout } = tablet.run("done --branch vat");
  holds(stdout, ...carried.map((id) => `refs/majordomus/backup/${id}`), theirs.slice(0, 12));
  lacks(stdout, ALL_ENDED, "diverged");
  assert.is(tablet.json("done --branch vat", { status: 10 }).done, false);
  assert.equal([[laptop, desktop, tablet].map(offered), codeOn(world.remote)], [[[theirs], [theirs], [theirs]], []]);
  paste(tablet, stdout, /majordomus continuity dismiss.*/);
  assertGone(tablet);
});

test("private work ends privately", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  on(laptop, "zebra-branch");
  laptop.json("leave --private --objective Zebras --state Zebras --next Zebras");
  assert.ok(desktop.json("done --branch zebra-branch Zebras").publish.readers);
  assertUnseen(world.remote, "zebra", "Zebras");
  assertGone(laptop, desktop);
});

test("words in clear that never went stay here when the clone has become private", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  on(laptop, "zebra-branch");
  whileAway(world.remote, () => laptop.json("leave --objective Zebras --state Zebras --next Zebras", { status: 10 }));
  toMain(laptop);
  laptop.git("config", "majordomus.private", "true");
  holds(laptop.run("done --branch zebra-branch").stdout, ALL_ENDED);
  assertUnseen(world.remote, "zebra", "Zebras");
  assertGone(laptop, desktop);
});

test("a name that is no branch's ends nothing, and a text with a secret leaves the work to be ended again", () => {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-q", "--detach");
  const detached = leave(laptop);
  toMain(laptop);
  for (const name of ["DETACHED", "HEAD", "../../HEAD", "a b", "__proto__", "*"]) {
    assert.is(laptop.json(["done", "--branch", name], { status: 12 }).error.code, "no_work", name);
  }
  on(desktop, "vat");
  const record = leave(desktop);
  for (const empty of [["--branch", ""], ["--branch="]]) desktop.json(["done", ...empty], { status: 2 });
  laptop.json(["done", "--branch", "vat", `ghp_${"Ab1".repeat(12)}`], { status: 10 });
  assert.equal(offered(laptop), [record]);
  holds(laptop.run("done --branch vat").stdout, ALL_ENDED);
  assert.equal(offered(desktop), [detached]);
});

test("work that was left for another remote ends there", () => {
  const { world, laptop } = twoMachines();
  const fork = world.remote.path("..", "fork.git");
  laptop.git("init", "-q", "--bare", fork);
  laptop.git("remote", "add", "fork", fork);
  on(laptop, "vat");
  laptop.json("leave --remote fork", { input: body() });
  toMain(laptop);
  const { stdout } = laptop.run("done --branch vat", { status: 10 });
  assert.is(world.remote.git("for-each-ref", "refs/majordomus"), "");
  holds(paste(laptop, stdout, /majordomus (continuity )?sync --remote fork/), "1 sent");
});

test("an agent that ends another branch keeps its own session and task", () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  laptop.git("config", "majordomus.autoSync", "false");
  laptop.git("config", "majordomus.autoResume", "false");
  on(desktop, "vat");
  save(desktop, { "vat.txt": "1" });
  laptop.json("start Mine");
  briefed(laptop, "a");
  const { publish } = laptop.json("done --branch vat");
  assert.is(ledger(laptop, "continuity.published").at(-1).session, undefined);
  assert.equal([laptop.json("status").task, publish.record.task], ["Mine", "The work on vat."]);
});

test("offline the end is kept and goes with the next sync, unless code would be lost", () => {
  const { world, laptop, desktop } = twoMachines();
  on(laptop, "words");
  leave(laptop);
  on(laptop, "code");
  laptop.write("a.txt", "edited\n");
  const record = carry(laptop);
  desktop.json("sync");
  whileAway(world.remote, () => {
    holds(desktop.run("done --branch words", { status: 10 }).stdout, "Other machines do not know yet.");
    assert.is(desktop.json("done --branch code", { status: 10 }).error.code, "code_not_kept");
  });
  assert.equal([offered(desktop), offered(world.clone("third"))], [[record], [record]]);
});

test("autosaved work stays ended on the machine that has the branch, until it is worked on again", () => {
  const [world, laptop, desktop] = handsOffMachines("laptop", "desktop");
  on(laptop, "vat");
  laptop.commit({ "vat.txt": "1" });
  const record = save(laptop, { "a.txt": "edited\n" });
  holds(desktop.run("done --branch vat").stdout, `refs/majordomus/backup/${record}`, ALL_ENDED);
  start(laptop);
  assert.equal([round(laptop), round(desktop), round(laptop)], ["nothing_new", "nothing_new", "nothing_new"]);
  assertGone(laptop, desktop);
  assert.equal([savesOn(world.remote), codeOn(world.remote)], [[], []]);
  const again = save(laptop, { "a.txt": "again\n" });
  assert.equal(offered(desktop), [again]);
});

test("ending a branch that was left saves nothing, here or on going back to it", () => {
  const [world, laptop, desktop] = handsOffMachines("laptop", "desktop");
  leave(laptop);
  laptop.json("done");
  on(laptop, "vat");
  laptop.json("start Rounding");
  laptop.commit({ "vat.txt": "1" });
  save(laptop);
  toMain(laptop);
  laptop.json("done Again");
  assert.is(laptop.json("done --branch vat").outcome, "completed");
  assert.is(round(laptop), "nothing_new");
  laptop.git("switch", "-q", "vat");
  assert.is(round(laptop), "nothing_new");
  assertGone(laptop, desktop);
  assert.equal(savesOn(world.remote), []);
  lacks(briefed(desktop, "a"), "Rounding");
});

test("work in another worktree ends with its edits in place, and they do not bring it back", () => {
  const [world, laptop, desktop] = handsOffMachines("laptop", "desktop");
  const linked = worktree(laptop, "vat");
  linked.json("start Rounding");
  save(linked, { "vat.txt": "1" });
  linked.write("vat.txt", "2");
  const before = workOf(linked);
  holds(laptop.run("done --branch vat").stdout, ALL_ENDED);
  assert.equal([round(linked), workOf(linked)], ["nothing_new", before]);
  assertGone(laptop, linked, desktop);
  assert.equal(codeOn(world.remote), []);
});

test.run();
