// What the page says of a piece of work, which is what the commands say.
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  assertInView,
  launch,
  listed,
  offered,
  open,
  opened,
  paste,
  PHONE,
  refreshed,
  row,
  shows,
  standingOf,
  visit,
} from "../support/browser.ts";
import { holds, lacks } from "../support/episodes.ts";
import { leave, sync, team } from "../support/journey.ts";
import { devices } from "../support/private.ts";
import { signedStore } from "../support/signed-store.ts";
import { body } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());

const ENDED = { id: "t-1", title: "Ended work", outcome: "completed" };

/** Opens a record, and holds that the page shows the standing that `continuity plan` gives. Gives its choices. */
async function agrees(page, machine, { id }, state) {
  const standing = standingOf(machine, id);
  assert.is(standing.state, state);
  await open(page, id);
  await shows(page, ".standing h3", standing.headline);
  assert.equal(await offered(page), standing.choices.map(({ command }) => command));
  holds(await page.textContent(".standing"), standing.about_code ?? "", ...standing.choices.map(({ says }) => says));
  return standing.choices;
}

test("waiting work comes first, with its command in view above a long handover", async () => {
  const { laptop, desktop, visitor } = await signedStore();
  const long = await desktop("A step.\n\n".repeat(300));
  await desktop("Nothing.", { task: ENDED });
  await visitor("Words of a stranger.");
  for (const options of [{}, PHONE]) {
    await visit(browser, laptop, async (page) => {
      await opened(page, long.id);
      assert.is(await page.textContent("h1"), laptop.json("continuity status").standing.headline);
      assert.is((await listed(page))[0], long.id);
      await assertInView(page, "#detail .command");
    }, options);
  }
});

test("a clone that has not synced says so, and the command at the top brings what waits", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  const id = leave(desktop, "One.");
  return visit(browser, laptop, async (page) => {
    await listed(page);
    assert.is(await page.textContent("h1"), laptop.json("continuity status").standing.headline);
    assert.match(await page.textContent("h1"), /sync/);
    lacks(await page.textContent("header"), "in sync");
    const command = await page.textContent("header .command code");
    paste(laptop, command);
    await opened(page, id);
    assert.is(await page.textContent("header .command code"), command);
  });
});

test("work that is done, resumed or continued is not offered", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const done = await desktop("Nothing.", { task: ENDED });
  const older = await desktop("One.");
  const newer = await sandbox("Two.", { after: older });
  await visit(browser, laptop, async (page) => {
    assert.equal(await agrees(page, laptop, done, "done"), []);
    assert.match(await page.textContent(row(done.id)), "done");
    await agrees(page, laptop, older, "continued");
    await page.click("text=Read the newest handover");
    await opened(page, newer.id);
    paste(laptop, (await offered(page))[0]);
    assert.equal(await agrees(page, laptop, newer, "here"), []);
  });
});

test("finished work has no invitation, although it was passed over or is one side of a fork", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const root = await desktop("One.");
  const passed = await desktop("Two.", { after: root });
  const settling = { title: "Go on", text: `Why: The line had diverged.\nPassed-over: ${passed.id}\n` };
  await sandbox("Nothing.", { after: root, task: ENDED, decisions: [settling] });
  const fork = await desktop("Three.");
  const finished = await desktop("Nothing.", { after: fork, task: ENDED });
  await sandbox("Four.", { after: fork });
  await visit(browser, laptop, async (page) => {
    for (const { id } of [passed, finished]) {
      await open(page, id);
      lacks((await offered(page)).join(), id.slice(0, 12));
    }
  });
});

test("merged work is marked, and is not offered", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  desktop.git("switch", "-q", "-c", "import");
  desktop.commit({ "import.txt": "Done.\n" });
  desktop.git("push", "-q", "origin", "import");
  const id = leave(desktop, "Ready for review.");
  desktop.git("switch", "-q", "main");
  desktop.git("merge", "-q", "--no-ff", "--no-edit", "import");
  desktop.git("push", "-q", "origin", "main", ":import");
  laptop.git("pull", "-q");
  sync(laptop);
  return visit(browser, laptop, async (page) => {
    assert.equal(await agrees(page, laptop, { id }, "merged"), []);
    assert.equal(await page.locator(`${row(id)} .badges .badge`).allTextContents(), ["merged"]);
    await page.fill("#words", "review");
    await shows(page, ".match .badges", "merged");
  });
});

test("an untrusted record opens only when asked, and its choices lead to trusting it", async () => {
  const { laptop, visitor } = await signedStore();
  const record = await visitor("Words of a stranger.");
  await visit(browser, laptop, async (page) => {
    await shows(page, row(record.id), "untrusted");
    assert.not.match(await page.textContent("body"), "Words of a stranger.");
    for (const way of ["fetch", "trust"]) {
      const choices = await agrees(page, laptop, record, "untrusted");
      paste(laptop, choices.find((choice) => choice.do === way).command);
      await refreshed(page);
    }
    await agrees(page, laptop, record, "waiting");
  });
});

test("private work and its code are offered to a reader, and shown to an outsider only as private", async () => {
  const [, laptop, desktop, outsider] = devices(2, "laptop", "desktop", "outsider");
  laptop.write("half.txt", "Half an edit.");
  const { record } = laptop.json("leave --private --carry", { input: body("Hidden words.") }).publish;
  for (const machine of [desktop, outsider]) machine.json("sync");
  await visit(browser, desktop, async (page) => {
    await opened(page, record.id);
    holds(await page.textContent("#detail"), "Hidden words.", "private, for 2 devices", "with code");
    paste(desktop, (await offered(page))[0]);
    assert.is(desktop.read("half.txt"), "Half an edit.");
  });
  await visit(browser, outsider, async (page) => {
    assert.equal(await agrees(page, outsider, record, "private"), []);
    holds(await page.textContent("#detail"), "private, for 2 devices");
    lacks(await page.textContent("body"), "Hidden words.", "AGE ENCRYPTED");
  });
});

test.run();
