// Every surface says the same of waiting work, and each choice that they give works when it is pasted.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { worktree } from "../branches/work.ts";
import { agreed, choose, kinds, synced } from "../support/choices.ts";
import { carry, codeOn, filesOf, refused, take, twoMachines, workOf } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { whileAway } from "../support/private.ts";
import { body } from "../support/world.ts";

const leave = (machine, state) => machine.json("leave", { input: body(state) }).publish.record.id;
const branchOf = (machine) => machine.git("branch", "--show-current");
const NOTHING_UNSENT = { handover: false, records: 0, commits: 0, files: 0 };

test("work on a branch that was never pushed is shown, is the other machine's to send, and is not moved", () => {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "f.txt": "1" });
  leave(laptop, "Only here.");
  for (const command of ["arrive", "arrive --take"]) {
    const { stdout, status } = desktop.run(command);
    assert.is(status, 10);
    holds(stdout, "Only here.", "push it or run majordomus leave --carry");
    lacks(stdout, "--accept-source", "git switch", "--take");
  }
  assert.equal([agreed(desktop).waiting[0].code, branchOf(desktop)], ["not_sent", "main"]);
  laptop.git("push", "-q", "origin", "feature");
  choose(desktop, synced(desktop), "take");
  assert.equal(workOf(desktop), workOf(laptop));
  assert.is(desktop.git("rev-parse", "--abbrev-ref", "@{upstream}"), "origin/feature");
});

test("work whose branch was squashed and deleted before it was fetched is never resumed on main", () => {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "f.txt": "1" });
  laptop.git("push", "-q", "origin", "feature");
  leave(laptop);
  laptop.git("switch", "-q", "main");
  laptop.commit({ "f.txt": "1" }, "squashed");
  laptop.git("push", "-q", "origin", "main", ":feature");
  assert.equal(kinds(synced(desktop)), ["dismiss"]);
  assert.not(desktop.run("arrive --take --json").json.resumed);
  assert.is(branchOf(desktop), "main");
});

for (const hasMoved of [false, true]) {
  test(`a new branch with no commit is made and resumed${hasMoved ? ", though main has moved on unfetched" : ""}`, () => {
    const { laptop, desktop } = twoMachines();
    const start = hasMoved ? laptop.commit({ "m.txt": "1" }) : laptop.git("rev-parse", "HEAD");
    if (hasMoved) laptop.commit({ "m.txt": "2" });
    laptop.git("push", "-q");
    laptop.git("switch", "-qc", "begun", start);
    leave(laptop);
    lacks(desktop.run("arrive").stdout, "erged");
    holds(choose(desktop, agreed(desktop), "take"), "Resumed record");
    assert.equal(workOf(desktop), workOf(laptop));
  });
}

test("code that came with resumed words waits until it is taken, and carried code is not called unsent", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "edit");
  carry(laptop);
  assert.equal(laptop.json("status").unsent, NOTHING_UNSENT);
  desktop.json("arrive");
  const standing = agreed(desktop);
  assert.is(standing.current.code, "waiting");
  lacks(desktop.run("status").stdout, "Nothing is waiting");
  choose(desktop, standing, "take");
  assert.equal([agreed(desktop).current.code, desktop.json("status").unsent], ["here", NOTHING_UNSENT]);

  desktop.commit({ "c.txt": "1" });
  desktop.write("b.txt", "more");
  const { unsent, next } = desktop.json("status");
  assert.equal([unsent.commits, unsent.files, next], [1, 1, ["majordomus leave --carry"]]);
  desktop.json("leave --carry");
  assert.equal(desktop.json("status").unsent, NOTHING_UNSENT);
});

test("carried code that has since been pushed, or passed over, waits nowhere", () => {
  const { world, laptop, desktop } = twoMachines();
  laptop.write("a.txt", "edit");
  carry(laptop);
  laptop.commit({ "a.txt": "finished" });
  laptop.git("push", "-q");
  leave(laptop);
  assert.equal([codeOn(world.remote), synced(desktop).waiting.length], [[], 1]);

  take(desktop);
  for (const machine of [laptop, desktop]) machine.write("a.txt", machine.home);
  const [theirs] = [carry(desktop), carry(laptop)];
  choose(laptop, agreed(laptop), "replace", theirs);
  assert.equal(agreed(laptop).choices, []);
});

test("what release 0.1.0 saved of waiting work is briefed before any sync", () => {
  const { laptop, desktop } = twoMachines();
  leave(desktop, "Begun.");
  laptop.json("arrive");
  laptop.write("a.txt", "edit");
  const record = carry(laptop);
  desktop.json("sync");
  const path = ".ai/local/state/continuity.json";
  const { offers: [{ device, node, published_at }], other_work: _, found_on: __, ...state } = JSON.parse(
    desktop.read(path),
  );
  const signed = { record, device, node, branch: "main" };
  const offers = [{ ...signed, published_at, continues: "main" }];
  desktop.write(
    path,
    JSON.stringify({ ...state, offers, code: [{ ...signed, files: 1, commits: 0, default_on: "main" }] }),
  );
  const briefing = desktop.run("context").stdout;
  holds(briefing, "Next Action is withheld", "1 uncommitted file", `arrive --take --record ${record.slice(0, 12)}`);
  lacks(briefing, "Write its tests.");
  desktop.write(path, JSON.stringify({ ...state, offers: [], completed: { main: { record, device } } }));
  holds(desktop.run("context").stdout, "This work is done.");
});

test("a branch that is renamed still has its work", () => {
  const { laptop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.write("a.txt", "edit");
  carry(laptop);
  laptop.git("branch", "-m", "renamed");
  const { current, choices } = agreed(laptop);
  assert.equal([current.code, choices], ["here", []]);
});

test("code that the remote lacks is said to be so on both machines", () => {
  const { world, laptop, desktop } = twoMachines();
  world.remote.git("config", "receive.hideRefs", "refs/majordomus/work");
  laptop.write("a.txt", "edit");
  laptop.json("leave --carry", { input: body(), status: 10 });
  holds(agreed(laptop).current.about_code, "has not reached the remote");
  assert.is(laptop.json("status").unsent.files, 1);
  const standing = synced(desktop);
  assert.equal([standing.waiting[0].code, kinds(standing)], ["not_sent", ["resume", "dismiss"]]);
});

/** Both machines go on from one record, each with a commit. Gives the laptop's record and the desktop's. */
function fork({ laptop, desktop }, send, [mine, theirs] = [{ "mine.txt": "1" }, { "theirs.txt": "1" }]) {
  laptop.git("switch", "-qc", "feature");
  leave(laptop, "Begun.");
  desktop.json("arrive --take");
  desktop.commit(theirs);
  const other = send(desktop);
  laptop.commit(mine);
  return [leave(laptop, "Mine."), other];
}

function push(machine) {
  machine.git("push", "-q", "origin", "feature");
  return leave(machine, "Theirs.");
}

function carryWithEdit(machine) {
  machine.write("a.txt", "their edit");
  return carry(machine);
}

for (const [how, send] of Object.entries({ pushed: push, carried: carryWithEdit })) {
  for (const isElsewhere of [false, true]) {
    for (const kind of ["merge", "replace", "keep"]) {
      test(`a fork whose other side is ${how}, from ${isElsewhere ? "a third branch" : "its own"}: ${kind}`, () => {
        const machines = twoMachines();
        const { laptop, desktop } = machines;
        const [own, other] = fork(machines, send);
        const before = workOf(laptop);
        if (isElsewhere) laptop.git("switch", "-q", "main");
        const standing = synced(laptop);
        assert.equal(laptop.json("arrive", { status: 10 }).plan.choices, standing.choices);
        const printed = kind === "keep"
          ? choose(laptop, standing, isElsewhere ? "take" : "keep", own)
          : choose(laptop, standing, kind, other);
        const after = agreed(laptop);
        assert.equal(
          [after.current.record, after.current.code, after.waiting.filter(({ state }) => state === "forked")],
          [kind === "keep" ? own : other, "here", []],
        );
        if (kind === "keep") return assert.equal(workOf(laptop), before);
        if (kind === "merge") return assert.equal(filesOf(laptop), { ...filesOf(desktop), "mine.txt": "file 1" });
        assert.equal(workOf(laptop), workOf(desktop));
        laptop.git("config", "user.name", "test");
        laptop.git("config", "user.email", "test@example.com");
        assert.is(laptop.exec(["sh", "-c", /git stash .*/.exec(printed)[0]]).status, 0);
        assert.equal(filesOf(laptop), before.files);
      });
    }
  }
}

test("commits that conflict leave git's own merge open, with the words resumed and the edits in place", () => {
  const machines = twoMachines();
  const { laptop } = machines;
  const [, other] = fork(machines, carryWithEdit, [{ "b.txt": "mine\n" }, { "b.txt": "theirs\n" }]);
  holds(choose(laptop, synced(laptop), "merge"), "b.txt", "git commit", `Resumed record ${other.slice(0, 12)}`);
  assert.equal(laptop.git("status", "--porcelain").split("\n"), ["M a.txt", "UU b.txt"]);
  assert.match(laptop.read("b.txt"), /^<{7} .*yours.*\nmine\n={7}\ntheirs\n>{7} .*theirs/);
  for (const command of ["status", "context"]) {
    holds(laptop.run(command).stdout, "First settle the conflicts in \"b.txt\"");
  }
  laptop.commit({ "b.txt": "both\n" });
  assert.is(laptop.git("log", "-1", "--format=%P").split(" ").length, 2);
  assert.equal([agreed(laptop).current.code, agreed(laptop).choices], ["here", []]);
});

for (const isAborted of [true, false]) {
  test(`a merge that is ${isAborted ? "aborted" : "still open"} has not taken the other side's commit`, () => {
    const machines = twoMachines();
    const { laptop, desktop } = machines;
    fork(machines, carry, [{ "b.txt": "mine\n" }, { "b.txt": "theirs\n" }]);
    choose(laptop, synced(laptop), "merge");
    if (isAborted) {
      laptop.git("merge", "--abort");
      assert.equal(kinds(agreed(laptop)), ["merge", "replace"]);
    }
    carry(laptop);
    assert.equal(kinds(synced(desktop)), ["merge", "replace"]);
    refused(desktop, "diverged");
    if (!isAborted) return;
    const { code } = laptop.json(["arrive", "--take", "--replace", "--record", synced(laptop).waiting[0].record]);
    assert.equal([code.outcome, laptop.read("b.txt")], ["taken", "theirs\n"]);
  });
}

test("pushed commits wait again when their merge is aborted, or once words that came without them can have them", () => {
  const machines = twoMachines();
  const { laptop, desktop } = machines;
  fork(machines, push, [{ "b.txt": "mine\n" }, { "b.txt": "theirs\n" }]);
  choose(laptop, synced(laptop), "merge");
  laptop.git("merge", "--abort");
  choose(laptop, agreed(laptop), "replace");
  assert.equal(workOf(laptop), workOf(desktop));

  const commit = laptop.commit({ "late.txt": "1" });
  leave(laptop, "Not pushed yet.");
  choose(desktop, synced(desktop), "without_code");
  laptop.commit();
  laptop.git("push", "-q", "origin", "feature");
  assert.equal(kinds(synced(desktop)), ["take"]);
  assert.is(take(desktop).code.head, commit);
});

for (const [theirs, mine] of [["x/y", "x"], ["x", "x/y"]]) {
  test(`a merge keeps both their ${theirs} and this checkout's ${mine}`, () => {
    const { laptop, desktop } = twoMachines();
    laptop.write(theirs, "theirs");
    carry(laptop);
    desktop.write(mine, "mine");
    holds(choose(desktop, synced(desktop), "merge"), "the two conflict");
    const files = Object.entries(filesOf(desktop)).filter(([path]) => path.startsWith("x"));
    assert.equal([files.map(([, text]) => text).sort(), agreed(desktop).choices], [["file mine", "file theirs"], []]);
  });
}

test("a shallow clone resumes nothing on another branch, and merges only with the history that shows where to", () => {
  const { world, laptop } = twoMachines();
  laptop.json("init");
  laptop.commit();
  laptop.git("push", "-q");
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "theirs.txt": "1" });
  carry(laptop);
  laptop.git("switch", "-q", "main");
  laptop.git("rm", "-q", "b.txt");
  laptop.commit();
  laptop.git("push", "-q");
  const shallow = world.clone("shallow", "--depth=1");
  assert.is(shallow.json("arrive", { status: 10 }).plan.source.relation, "branch_differs");
  shallow.git("switch", "-qc", "feature");
  shallow.commit({ "mine.txt": "1" });
  assert.equal(refused(shallow, "shallow", "--merge").actions, [agreed(shallow).choices[0].command]);
  choose(shallow, agreed(shallow), "merge");
  assert.equal(filesOf(shallow), { ...filesOf(laptop), "mine.txt": "file 1", "theirs.txt": "file 1" });
});

test("the other machine gives the code when the usual remote is away", () => {
  const { world, laptop, desktop } = twoMachines();
  whileAway(world.remote, () => {
    laptop.git("switch", "-qc", "feature");
    laptop.commit({ "theirs.txt": "1" });
    laptop.json("leave --carry", { input: body(), status: 10 });
    desktop.git("remote", "add", "laptop", laptop.dir);
    choose(desktop, desktop.json("arrive --remote laptop", { status: 10 }).plan, "take");
  });
  assert.equal(workOf(desktop), workOf(laptop));
});

test("edits that conflict are unmerged for git too", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "theirs\n");
  carry(laptop);
  desktop.write("a.txt", "mine\n");
  holds(choose(desktop, synced(desktop), "merge"), "Your work that was in the way", "The code as it arrived");
  assert.equal([desktop.git("status", "--porcelain"), desktop.json("status").next], ["UU a.txt", ["git status"]]);
});

test("only the edit that is in the way is merged, and it has a backup", () => {
  const { laptop, desktop } = twoMachines({ "long.txt": "1\n2\n3\n4\n5\n" });
  laptop.write("long.txt", "one\n2\n3\n4\n5\n");
  carry(laptop);
  desktop.write("long.txt", "1\n2\n3\n4\nfive\n");
  desktop.write("b.txt", "beside it");
  const { refusal } = desktop.json("arrive --take", { status: 10 }).code;
  assert.equal(
    [refusal.files, kinds(refusal), kinds(agreed(desktop))],
    [["long.txt"], ["merge", "replace"], ["merge"]],
  );
  const [backup] = /refs\/majordomus\/backup\/\w+/.exec(choose(desktop, refusal, "merge"));
  assert.equal([desktop.read("long.txt"), desktop.read("b.txt")], ["one\n2\n3\n4\nfive\n", "beside it"]);
  assert.equal([desktop.git("diff", "--name-only", "HEAD", backup), desktop.git("stash", "list")], ["long.txt", ""]);
  // Someone who pastes the other choice too must not undo the first.
  choose(desktop, refusal, "replace");
  assert.is(desktop.read("long.txt"), "one\n2\n3\n4\nfive\n");
});

test("commits that were only pulled do not stand in the way of carried ones", () => {
  const { world, laptop, desktop } = twoMachines();
  desktop.commit({ "pushed.txt": "1" });
  desktop.git("push", "-q");
  laptop.commit({ "unpushed.txt": "1" });
  carry(laptop);
  const fresh = world.clone("fresh");
  holds(choose(fresh, synced(fresh), "take"), "git stash branch");
  assert.equal(workOf(fresh), workOf(laptop));
  assert.equal(kinds(synced(desktop)), ["merge", "replace"]);
});

test("a command that was printed before the other machine carried again takes the newest", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "first");
  carry(laptop);
  const standing = synced(desktop);
  laptop.write("a.txt", "second");
  carry(laptop);
  choose(desktop, standing, "take");
  assert.is(desktop.read("a.txt"), "second");
});

test("nothing invites a return to finished work, until someone who has seen its end goes on", () => {
  const { world, laptop, desktop } = twoMachines();
  const first = leave(laptop, "Begun.");
  desktop.json("arrive");
  desktop.json("handover", { input: body("Unseen.") });
  const unseen = desktop.json("continuity publish").record.id;
  const end = laptop.json("done").publish.record.id;
  desktop.json("sync");
  const third = world.clone("third");
  for (const machine of [laptop, third]) {
    assert.equal(synced(machine).waiting, []);
    for (const id of [first, unseen, end]) {
      const { standing, actions } = machine.run(`continuity plan --json --record ${id}`).json;
      assert.equal([standing.state, actions], ["done", []]);
    }
  }
  const again = desktop.json("leave").publish.record.id;
  assert.equal(synced(third).waiting.map(({ record, state }) => [record, state]), [[again, "waiting"]]);
});

test("work that is taken in another worktree does not wait here, and work for it is taken there", () => {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.write("a.txt", "edit");
  carry(laptop);
  desktop.git("worktree", "add", "-q", "-b", "feature", "../other one");
  const other = desktop.at(desktop.path("../other one"));
  choose(desktop, synced(desktop), "take");
  assert.equal([other.read("a.txt"), desktop.read("a.txt"), agreed(desktop).waiting], ["edit", "a\n", []]);
  other.write("a.txt", "more");
  carry(other);
  assert.equal([agreed(desktop).waiting, desktop.json("arrive --take").code.outcome], [[], "no_code"]);

  desktop.git("worktree", "remove", "--force", other.dir);
  desktop.git("worktree", "add", "-q", other.dir, "feature");
  assert.equal(kinds(agreed(other)), ["take", "dismiss"]);
  take(other);
  assert.is(other.read("a.txt"), "more");
  take(laptop);
});

/** Carries one commit, and opens its branch in a worktree that has taken nothing. */
function carriedAndReopened() {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "f.txt": "1" });
  laptop.json("leave --carry", { input: body() });
  laptop.git("switch", "-q", "main");
  return { laptop, desktop, side: worktree(laptop, "side", "feature") };
}

test("carried commits that the branch holds are here, and wait on the remote until a record stands for them", () => {
  const { laptop, desktop, side } = carriedAndReopened();
  const payloads = () => desktop.git("ls-remote", "origin", "refs/majordomus/work/*").split("\n").filter(Boolean);
  const first = payloads();
  assert.equal(side.json("status").unsent, NOTHING_UNSENT);
  for (const moveOn of [() => {}, () => side.commit({ "f.txt": "2" })]) {
    moveOn();
    const { current, choices } = agreed(side);
    assert.equal([current.code, choices, laptop.json("status").standing.choices], ["here", [], []]);
    assert.is(side.json("arrive --take").code.outcome, "already_here");
  }
  side.json("leave --no-carry", { input: body("Only words.") });
  assert.equal([first.length, payloads()], [1, first]);
  side.json("leave --carry", { input: body("More.") });
  assert.equal(payloads().map((row) => first.includes(row)), [false]);
  choose(desktop, synced(desktop), "take");
  assert.is(desktop.read("f.txt"), "2");
});

test("carried commits that the branch has lost are taken again", () => {
  const { side } = carriedAndReopened();
  side.git("reset", "-q", "--hard", "main");
  choose(side, agreed(side), "take");
  assert.is(side.read("f.txt"), "1");
});

for (const undo of ["HEAD", "HEAD~"]) {
  test(`commits that are here still need a take when the other machine has reset to ${undo}`, () => {
    const { laptop, desktop } = twoMachines();
    for (const text of ["1", "2"]) laptop.commit({ "f.txt": text });
    laptop.write("f.txt", "3");
    laptop.json("leave --carry", { input: body() });
    take(desktop);
    desktop.git("reset", "-q", "--hard", undo);
    desktop.json("leave --carry", { input: body("Undone.") });
    assert.is(synced(laptop).waiting[0].code, "waiting");
  });
}

test.run();
