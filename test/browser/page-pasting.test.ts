// Each command that the page shows for a fork or for carried code is pasted into a shell, in a world of its own.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { launch, offered, opened, paste, refreshed, standingOf, visit } from "../support/browser.ts";
import { carry, twoMachines, workOf } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { leave, sync } from "../support/journey.ts";

const browser = await launch();
test.after(() => browser.close());

const has = (machine, file) => existsSync(machine.path(file));
const statusOf = (machine) => machine.json("continuity status");

/** Both machines are on `import` with the same handover. The laptop then commits, and hands over again. */
function begun() {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-q", "-c", "import");
  laptop.commit({ "shared.txt": "Shared.\n" });
  laptop.git("push", "-q", "-u", "origin", "import");
  leave(laptop, "Begun.");
  desktop.git("fetch", "-q");
  desktop.git("switch", "-q", "import");
  desktop.json("arrive");
  const commit = laptop.commit({ "ours.txt": "Ours.\n" });
  return { laptop, desktop, commit };
}

/** `goOn` is the desktop's side. It adds `theirs.txt`, and gives its record. */
function fork(goOn) {
  const { laptop, desktop, commit } = begun();
  const ours = leave(laptop, "Ours.");
  const theirs = goOn(desktop);
  sync(laptop);
  return { laptop, ours, theirs, commit };
}

function pushing(desktop) {
  desktop.commit({ "theirs.txt": "Theirs.\n" });
  desktop.git("push", "-q");
  return leave(desktop, "Theirs.");
}

function carrying(desktop) {
  desktop.commit({ "shared.txt": "Changed.\n" });
  desktop.write("theirs.txt", "Theirs.\n");
  return carry(desktop);
}

function onThirdBranch(scene) {
  scene.laptop.git("switch", "-q", "-c", "third", "main");
  return scene;
}

/** By choice, whose record the laptop then stands on, and whether it has its own file and the desktop's. */
const OUTCOMES = {
  merge: ["theirs", true, true],
  replace: ["theirs", false, true],
  without_code: ["theirs", true, false],
  keep: ["ours", true, false],
};

const FORKS = [
  ["both sides committed", () => fork(pushing), ["merge", "replace", "without_code", "keep"]],
  ["one side carries code", () => fork(carrying), ["merge", "replace", "keep"]],
  ["this checkout is on a third branch", () => onThirdBranch(fork(pushing)), ["merge", "replace", "keep"]],
];

for (const [name, makeScene, expected] of FORKS) {
  for (const way of expected) {
    const [side, ...files] = OUTCOMES[way];
    test(`a fork where ${name}: ${way}`, () => {
      const scene = makeScene();
      const { laptop, ours, theirs, commit } = scene;
      return visit(browser, laptop, async (page) => {
        await opened(page, theirs);
        // On another branch, keeping one's own side is a take too, since it has to switch.
        const ways = standingOf(laptop, theirs).choices.map((choice) => choice.record === ours ? "keep" : choice.do);
        assert.equal(ways, expected);
        paste(laptop, (await offered(page))[ways.indexOf(way)]);

        const { branch, position, resumable } = statusOf(laptop);
        assert.equal([branch, position.record, resumable], ["import", scene[side], []]);
        assert.equal([has(laptop, "ours.txt"), has(laptop, "theirs.txt")], files);
        assert.ok(laptop.git("for-each-ref", "--contains", commit), "the laptop's commit is still in a ref");
        await refreshed(page);
        lacks(await page.textContent("#list"), "waiting");
      });
    });
  }
}

test("carried code is taken onto a branch that was never pushed, and the record shows no bookkeeping", () => {
  const { laptop, desktop } = twoMachines();
  desktop.git("switch", "-q", "-c", "import");
  const id = carrying(desktop);
  sync(laptop);
  return visit(browser, laptop, async (page) => {
    await opened(page, id);
    lacks(await page.textContent("#detail"), "Payload:", "Record: by");
    const [take, ...others] = await offered(page);
    assert.equal(others, []);
    paste(laptop, take);
    assert.equal([workOf(laptop), statusOf(laptop).position.record], [workOf(desktop), id]);
  });
});

test("carried code is taken beside an edit of this checkout's own", () => {
  const { laptop, desktop } = twoMachines({ "list.txt": "1\n2\n3\n4\n5\n" });
  desktop.write("list.txt", "one\n2\n3\n4\n5\n");
  const id = carry(desktop);
  laptop.write("list.txt", "1\n2\n3\n4\nfive\n");
  sync(laptop);
  return visit(browser, laptop, async (page) => {
    await opened(page, id);
    const [take, ...others] = await offered(page);
    assert.equal(others, []);
    paste(laptop, take);
    assert.equal([laptop.read("list.txt"), statusOf(laptop).position.record], ["one\n2\n3\n4\nfive\n", id]);
  });
});

test("code that a plain arrive left behind is still offered, until it is taken", () => {
  const { laptop, desktop } = twoMachines();
  desktop.write("theirs.txt", "Theirs.\n");
  const id = carry(desktop);
  laptop.json("arrive");
  return visit(browser, laptop, async (page) => {
    await opened(page, id);
    assert.not.match(await page.textContent("h1"), /nothing/i);
    holds(await page.textContent(".standing"), standingOf(laptop, id).about_code);
    paste(laptop, (await offered(page))[0]);
    assert.is(laptop.read("theirs.txt"), "Theirs.\n");
    await refreshed(page);
    assert.equal(await offered(page), []);
  });
});

test.run();
