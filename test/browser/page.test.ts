// The page of `majordomus serve`, as a person meets it.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { launch, settled } from "../support/browser.ts";
import { MESH, meshOf, signer, tamper, team } from "../support/journey.ts";
import { withHttp } from "../support/server.ts";
import { identityOf, manyFiles, signerNamed, writeStore } from "../support/stores.ts";
import { story } from "../support/story.ts";
import { body, World } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());
const { laptop, ids } = story();

/** Runs `work` on the page, which may only read from its own server, and may log no error. */
const visit = (machine, work, options = {}) =>
  withHttp(machine, async ({ url }) => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (sent) => sent.method() === "GET" && sent.url().startsWith(url) || faults.push(sent.url()));
    await page.goto(url);
    await work(page);
    await page.close();
    assert.equal(faults, []);
  });

const listed = (page) => page.$$eval(".record", (rows) => rows.map(({ dataset }) => dataset.record));
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

test("a divergence is named, and drawn in two lanes with a colour for each device", () =>
  visit(laptop, async (page) => {
    await settled(page);
    assert.is(await page.textContent("h1"), "Work has diverged between laptop and desktop");
    assert.match(await page.textContent(".line.diverged .title"), "diverged into 2 heads");
    const node = (id) =>
      page.$eval(`[data-record="${id}"] .dot`, (dot) => [dot.getAttribute("cx"), getComputedStyle(dot).fill]);
    const [ours, theirs, fork] = await Promise.all([ids.ours, ids.theirs, ids.fork].map(node));
    assert.is.not(ours[0], theirs[0]);
    assert.is.not(ours[1], theirs[1]);
    assert.is(ours[1], fork[1]);
    assert.match(await page.textContent(`[data-record="${ids.ours}"]`), "you are here");
    assert.match(await page.textContent("#detail .handover"), "Update the refund fixtures");
    assert.match(await page.textContent("#detail .plan"), `--record ${ids.theirs}`);
  }));

test("words, a branch and a device each narrow the list", () =>
  visit(laptop, async (page) => {
    await settled(page);
    await page.fill("#grep", "JITTER to the backoff");
    await shows(page, "#tally", "1 record in 1 line");
    assert.equal(await listed(page), [ids.queued]);
    await page.fill("#grep", "in no handover");
    await shows(page, "#lines", "No record matches.");
    await page.fill("#grep", "");
    await page.selectOption("#branch", "invoice-import");
    await shows(page, "#tally", "5 records in 1 line");
    await page.click(".chip:has-text('laptop')");
    await shows(page, "#tally", "3 records in 1 line");
    assert.equal(await listed(page), [ids.ours, ids.fork, ids.parsed]);
  }));

test("the keyboard alone finds a record, reads it and goes back", () =>
  visit(laptop, async (page) => {
    await settled(page);
    const focus = () => page.evaluate(() => document.activeElement.dataset.record ?? document.activeElement.id);
    const press = async (key, expected) => {
      await page.keyboard.press(key);
      assert.is(await focus(), expected);
    };
    await press("/", "grep");
    await press("ArrowDown", ids.theirs);
    await press("ArrowDown", ids.ours);
    await press("Enter", "detail");
    await shows(page, "#detail", "Check April and May");
    await press("Escape", ids.ours);
    await press("ArrowUp", ids.theirs);
    await page.keyboard.press("Tab");
    assert.ok(await page.$(".line:not(.diverged) .record:focus"));
  }));

test("it is light or dark as the system is, and fits a phone", async () => {
  for (const [colorScheme, sign] of [["light", 1], ["dark", -1]]) {
    await visit(laptop, async (page) => {
      await settled(page);
      const { paper, ink, overflow } = await page.evaluate(() => {
        const { backgroundColor, color } = getComputedStyle(document.documentElement);
        return { paper: backgroundColor, ink: color, overflow: document.documentElement.scrollWidth - innerWidth };
      });
      const red = (colour) => Number(/\d+/.exec(colour)[0]);
      assert.ok(sign * (red(paper) - red(ink)) > 160, `${ink} on ${paper}`);
      assert.ok(overflow <= 0);
    }, { colorScheme, viewport: { width: 380, height: 800 } });
  }
});

test("markup in a record or a file's name is shown as typed, and a stranger's record as a stranger's", async () => {
  const [, machine] = team("laptop");
  const markup = "<b id=made>bold</b> [link](notes.md) &amp;";
  const [friend, stranger] = await Promise.all(["desktop", "visitor"].map((label) => signer(label, machine)));
  machine.commit({ [MESH]: meshOf(machine.key, friend.key) });
  machine.git("push", "-q");
  const known = await friend.sign({ text: body(markup, markup), decisions: [{ title: markup, text: markup }] });
  const unknown = await stranger.sign({ text: body("Unknown.", "Words of a stranger.") });
  tamper(machine, [
    known.file,
    unknown.file,
    ["records/<b id=made>.json", "{}"],
    [`records/${"0".repeat(32)}.json`, "{}"],
  ]);
  await visit(machine, async (page) => {
    await settled(page);
    for (const selector of [`[data-record="${known.id}"]`, "#detail .handover", "#detail summary"]) {
      assert.match(await page.textContent(selector), markup);
    }
    assert.match(await page.textContent("#findings"), /1 file refused[^]*<b id=made>/);
    assert.is(await page.locator("#made, a[href*=notes]").count(), 0);
    assert.not.match(await page.textContent("#lines"), "Words of a stranger.");
    await page.click(`[data-record="${unknown.id}"]:has-text('untrusted')`);
    await shows(page, "#detail .plan.bad", "refused");
  });
});

test("an empty store says what to run", () =>
  visit(new World().clone("laptop"), async (page) => {
    await shows(page, "h1", "No work has been handed over yet");
    await shows(page, "#lines", "majordomus leave");
  }));

test("10,000 records make a small page, from which each can be reached", () => {
  const machine = new World().clone("laptop");
  const keys = [0, 1, 2, 3].map((number) => signerNamed(`device ${number}`).publicKey.toString("hex"));
  const head = machine.commit({ [MESH]: meshOf(...keys) });
  machine.git("push", "-q");
  const files = manyFiles(identityOf(machine), { count: 10_000, head });
  writeStore(machine, files);
  machine.json("continuity sync");
  return visit(machine, async (page) => {
    await shows(page, "#tally", "10,000 records in 500 lines");
    assert.is((await listed(page)).length, 120);
    await page.click(".line .more");
    await page.waitForFunction(() => document.querySelectorAll(".record").length === 134);
    await page.fill("#grep", "7654. ");
    await shows(page, "#tally", "1 record in 1 line");
    assert.equal((await listed(page)).map((id) => `records/${id}.json`), [files[7654].path]);
  });
});

test.run();
