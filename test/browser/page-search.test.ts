// Searching on the page, and its list of decisions.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { found, holdBack, launch, listed, opened, row, rowTexts, settled, shows, visit } from "../support/browser.ts";
import { signedStore } from "../support/signed-store.ts";
import { h32 } from "../support/stores.ts";
import { forkedStory } from "../support/story.ts";
import { body } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());
const { laptop, sandbox, ids } = forkedStory();

test("a search finds words in any order, a device, a branch, an id and a key", () =>
  visit(browser, laptop, async (page) => {
    assert.equal(await found(page, "BACKOFF add"), [ids.queued]);
    assert.equal(await found(page, "sandbox"), [ids.queued]);
    assert.equal(await found(page, "laptop invoice-import"), [ids.ours, ids.fork, ids.parsed]);
    assert.equal(await found(page, ids.fork.slice(0, 7)), [ids.fork]);
    assert.equal(await found(page, sandbox.public_key.slice(0, 8)), [ids.queued]);
    assert.equal(await found(page, "floats cent"), [ids.matched]);
    for (const words of ["zebra", "task", "head", "evidence", "next action"]) {
      assert.equal(await found(page, words), [], words);
    }
    assert.match(await page.textContent("#list"), "Nothing matches.");
  }));

test("the rows are the results of the command, each led by its Next Action", () =>
  visit(browser, laptop, async (page) => {
    const { matches } = laptop.json("search totals match");
    assert.equal(await found(page, "totals match"), matches.map(({ record }) => record));
    const leads = await rowTexts(page, ".match .lead");
    assert.equal(leads, matches.map(({ next_action }) => next_action));
    assert.is(new Set(leads).size, 5);
  }));

test("handovers that read the same are one row, and what is not published is found too", async () => {
  const { laptop, desktop } = await signedStore();
  let last;
  for (let number = 0; number < 12; number++) last = await desktop("Round the credit notes.", { after: last });
  laptop.json("handover", { input: body("Credit limits are read.", "Enforce them.") });
  await visit(browser, laptop, async (page) => {
    assert.equal(await found(page, "credit"), [last.id]);
    const [unpublished, repeated, ...rest] = await rowTexts(page, ".match");
    assert.match(unpublished, "not published | Enforce them. | Credit limits are read.");
    assert.match(repeated, /Round the credit notes.*and 11 more like it/);
    assert.equal(rest, []);
  });
});

test("a search finds an issue and a milestone, and reads an untrusted record only when asked", async () => {
  const { laptop, desktop, visitor } = await signedStore();
  const text = body();
  const tracked = await desktop("", { handover: { id: h32(text), body: text, issue: "PAY-77", milestone: "spring" } });
  const unknown = await visitor("Words of a stranger.");
  await visit(browser, laptop, async (page) => {
    assert.equal([await found(page, "pay-77"), await found(page, "spring")], [[tracked.id], [tracked.id]]);
    assert.equal(await found(page, unknown.id.slice(0, 8)), [unknown.id]);
    assert.not.match(await page.textContent("body"), "Words of a stranger.");
    assert.equal(await found(page, "stranger"), []);
    await page.click("text=Include it");
    assert.equal(await listed(page), [unknown.id]);
  });
});

test("Enter straight after typing opens the first match, however late the answer is", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    const release = await holdBack(page, /v1\/search/);
    await page.locator("#words").pressSequentially("retry queue");
    await page.keyboard.press("Enter");
    assert.is(new URL(page.url()).hash, "");
    release();
    await page.waitForSelector("#detail:focus");
    assert.is(new URL(page.url()).hash, `#${ids.queued}`);
  }));

const cents = { title: "2026-05-04 — Count in cents", text: "Task: t-1\nWhy: Floats drift.\nEvidence: -\n" };
const queue = { title: "2026-05-06 — Use a queue", text: "Why: Endpoints go down.\n" };

test("decisions of all lines are listed once each, with reason, branch and date", async () => {
  const { laptop, desktop, sandbox, visitor } = await signedStore();
  const first = await desktop("One.", { decisions: [cents], source: { branch: "import" } });
  await sandbox("Two.", { after: first, decisions: [cents] });
  await sandbox("Three.", { decisions: [cents, queue], source: { branch: "hooks" } });
  await visitor("Four.", { decisions: [{ ...cents, text: "Why: A stranger says so.\nSupersedes: Use a queue\n" }] });
  await visit(browser, laptop, async (page) => {
    await page.click("#tabs >> text=Decisions");
    const listedFirst = await rowTexts(page, ".match");
    assert.equal(listedFirst.map((text) => text.replace(/ \| team/, "")), [
      "Use a queue | Endpoints go down. | sandbox | hooks | 2026-05-06",
      "Count in cents | Floats drift. | desktop | import | 2026-05-04",
    ]);
    assert.equal(await found(page, "drift floats"), [first.id]);
    await page.fill("#words", "");
    await page.click("text=Include it");
    const [untrusted, ...others] = await rowTexts(page, ".match");
    assert.match(untrusted, /A stranger says so.*untrusted/);
    assert.equal(others, listedFirst);
    await page.selectOption("#branch", "import");
    assert.equal(await listed(page), [first.id]);
  });
});

test("a click marks the very decision, and one that is superseded leads to its replacement", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const decimals = { title: "2026-05-08 — Count in decimals", text: "Why: Yen.\nSupersedes: Count in cents\n" };
  const first = await desktop("One.", { decisions: [cents, queue] });
  const later = await sandbox("Two.", { decisions: [decimals], source: { branch: "yen" } });
  await visit(browser, laptop, async (page) => {
    const marks = async (title) => {
      await shows(page, "#detail details[open][aria-current]", title);
      assert.equal(await page.locator("#list [aria-current] .lead").allTextContents(), [title]);
      assert.is(await page.locator("#detail [aria-current]").count(), 1);
    };
    await page.click("#tabs >> text=Decisions");
    for (const title of ["Use a queue", "Count in cents"]) {
      await page.click(`${row(first.id)}:has-text("${title}")`);
      await marks(title);
    }
    assert.equal(await page.locator(".superseded .lead").allTextContents(), ["Count in cents"]);
    assert.match(await page.textContent("#detail [aria-current] summary"), "superseded");
    assert.is(await page.textContent("#detail [aria-current] .markdown"), "Why: Floats drift.");
    for (const place of ["#list", "#detail"]) {
      await page.click(`${place} .replacement a`);
      await opened(page, later.id);
      await marks("Count in decimals");
      await page.goBack();
      await page.reload();
      await marks("Count in cents");
    }

    laptop.json(["decision", "add", "Use a log", "--why", "Replays.", "--supersedes", "Use a queue"]);
    await page.click("#list .replacement >> text=Use a log");
    await shows(page, "#tally", "1 decision");
    assert.match((await rowTexts(page, ".match"))[0], "not published | Use a log");
  });
});

test.run();
