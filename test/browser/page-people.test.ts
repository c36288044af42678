// The reader's own work, other people's, and work that is handed over, which the page keeps apart as `status` does.
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  found,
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
  visit,
} from "../support/browser.ts";
import { holds, lacks } from "../support/episodes.ts";
import { leave, merge, MESH, meshOf, sync } from "../support/journey.ts";
import { devices } from "../support/private.ts";
import { story } from "../support/story.ts";
import { body } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());
const shared = story();

const badges = (page, id) => page.locator(`${row(id)} .badges .badge`).allTextContents();

/** The list from top to bottom: each heading's text, and each row's id. */
async function outline(page) {
  await refreshed(page);
  await listed(page);
  return page.$$eval("#list :is(.kind, .record)", (all) => all.map((one) => one.dataset.record ?? one.textContent));
}

/** Ada's laptop and desktop, and a teammate whom she has paired under `name`. */
function colleagues(name = "sam") {
  const [, laptop, desktop, sam] = devices(2, "laptop", "desktop", "mac");
  laptop.json(["pair", "--teammate", name, sam.code]);
  sam.json(["pair", "--teammate", "ada", laptop.code]);
  return { laptop, desktop, sam };
}

const handOver = (machine, to, next = "Go on.") =>
  machine.json(["leave", "--to", to], { input: body("Begun.", next) }).publish.record.id;

test("each kind has its heading, with the reader's own work first although a teammate's is newer", () => {
  const { laptop, ids } = shared;
  const { standing } = laptop.json("status");
  return visit(browser, laptop, async (page) => {
    assert.equal(await outline(page), [
      ...["Your work", standing.waiting[0].record, ids.parsed],
      ...["Work that was handed to you", standing.handed_to_me[0].record],
      ...["Work that you handed over", standing.handed_over[0].record],
      ...["Other people's work", standing.theirs[0].record],
    ]);
    await opened(page, ids.mine);
    assert.is(await page.textContent("h1"), standing.headline);
    assert.equal(await badges(page, ids.mine), ["waiting"]);
    assert.equal(await badges(page, ids.handed), ["handed to you", "with code"]);
    assert.equal(await badges(page, ids.given), ["handed to sam: waiting"]);
    assert.equal(await badges(page, ids.theirs), ["someone else's"]);

    await open(page, ids.given);
    holds(await page.textContent(".standing"), "This work was handed to \"sam\", and has no answer yet.");
    await open(page, ids.theirs);
    lacks(await page.textContent("#detail"), "waiting");
    holds((await offered(page))[0], `--record ${ids.theirs.slice(0, 12)}`);
  });
});

test("a teammate goes by the name that the reader gave them, and is found by it", () => {
  const { laptop, ids } = shared;
  return visit(browser, laptop, async (page) => {
    await open(page, ids.theirs);
    for (const place of [row(ids.theirs), ".byline"]) {
      assert.is(await page.textContent(`${place} .device`), "sam (mac)");
    }
    assert.equal(await found(page, "sam"), [ids.theirs, ids.handed]);
    assert.equal(await badges(page, ids.theirs), ["someone else's"]);
    assert.equal(await badges(page, ids.handed), ["handed to you"]);
    await found(page, "");
    await page.click(".chip:has-text('sam (mac)')");
    assert.equal(await listed(page), [ids.handed, ids.theirs]);
  });
});

test("on a phone, the note at the top leads to handed work, and every row keeps room for its words", () => {
  const { laptop, ids } = shared;
  const [{ headline, choices }] = laptop.json("status").standing.handed_to_me;
  return visit(browser, laptop, async (page) => {
    await opened(page, ids.mine);
    for (const id of Object.values(ids)) {
      await page.locator(row(id)).scrollIntoViewIfNeeded();
      const { width } = await page.locator(`${row(id)} .excerpt`).boundingBox();
      assert.ok(width >= 90, `${width} pixels`);
    }
    assert.is(await page.textContent(".handed"), `${headline} Read it`);
    await page.click(".handed a");
    await opened(page, ids.handed);
    assert.equal(await offered(page), choices.map(({ command }) => command));
    assert.is(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }, PHONE);
});

test("a colleague who goes on from the reader's work takes neither its place nor its title", () => {
  const { laptop, sam } = colleagues();
  const own = laptop.json("leave", { input: body("Begun.", "Cover credit notes.", "Round VAT") }).publish.record.id;
  sam.json(["arrive", "--record", own]);
  const review = sam.json("leave", { input: body("Read.", "Approve it.", "Review") }).publish.record.id;
  sync(laptop);
  const [line] = laptop.json("log --limit 1").lines;
  assert.equal(line.records.map(({ id, end, theirs }) => [id, end, !!theirs]), [
    [review, "head", true],
    [own, "head", false],
  ]);
  holds(laptop.run("log --device sam").stdout, "sam (mac)", "(someone else's, head) Approve it.");
  holds(laptop.run("continuity records").stdout, "sam (mac)");
  return visit(browser, laptop, async (page) => {
    await opened(page, own);
    assert.equal(await page.locator(".line .title > :not(.size)").allTextContents(), ["Round VAT"]);
    assert.equal([await badges(page, own), await badges(page, review)], [["you are here"], ["someone else's"]]);
    await open(page, review);
    lacks(await page.textContent("#detail"), "waiting");
  });
});

test("the page's commands decline and accept, and the sender's page shows each answer", async () => {
  const { laptop, sam } = colleagues();
  const id = handOver(laptop, "sam");
  const senderSees = async (answer) => {
    sync(sam);
    sync(laptop);
    assert.is(laptop.json("status").standing.handed_over[0].answer, answer);
    await visit(browser, laptop, async (page) => {
      assert.equal(await outline(page), ["Work that you handed over", id]);
      assert.equal(await badges(page, id), [`handed to sam: ${answer}`, "you are here"]);
    });
  };
  await senderSees("waiting");
  await visit(browser, sam, async (page) => {
    await opened(page, id);
    assert.equal(await outline(page), ["Work that was handed to you", id]);
    const [accept, decline] = await offered(page);
    paste(sam, decline);
    await shows(page, row(id), "handed to you: declined");
    assert.is(await page.locator(".handed").count(), 0);
    await senderSees("declined");
    paste(sam, accept);
    await shows(page, row(id), "handed to you: accepted");
    await page.waitForSelector(`[data-kind=mine] [data-record="${id}"]`);
    await senderSees("accepted");
  });
});

test("work that is handed back is listed as handed to the reader", () => {
  const { laptop, sam } = colleagues();
  const given = handOver(laptop, "sam");
  sam.json(["arrive", "--record", given]);
  const back = handOver(sam, "ada", "Review it.");
  sync(laptop);
  return visit(browser, laptop, async (page) => {
    assert.equal(await outline(page), ["Work that was handed to you", back, given]);
    await opened(page, back);
    holds(await page.textContent(row(given)), "handed to sam: accepted");
  });
});

test("a list that is cut keeps room for each kind", () => {
  const { laptop, sam } = colleagues();
  const handed = handOver(sam, "ada");
  for (let number = 0; number < 5; number++) {
    laptop.git("switch", "-q", "-c", `step-${number}`);
    leave(laptop, `Step ${number}.`);
  }
  const { lines, more_lines } = laptop.json("log --open-first --lines 5");
  assert.equal(lines.map(({ kind }) => kind), ["mine", "mine", "mine", "mine", "handed_to_me"]);
  assert.equal([lines[4].records[0].id, more_lines], [handed, 1]);
});

test("names and handed words stay text, and a device that is no longer trusted hands over nothing", () => {
  const name = "<i>sam</i>";
  const { laptop, sam } = colleagues(name);
  laptop.commit({ [MESH]: meshOf(laptop.key) });
  merge(laptop);
  const id = handOver(sam, "ada", "Mind <img src=x onerror=alert(1)> here.");
  sync(laptop);
  return visit(browser, laptop, async (page) => {
    await opened(page, id);
    holds(await page.textContent(row(id)), `${name} (mac)`, "<img src=x");
    holds(await page.textContent(".handed"), name);
    assert.is(await page.locator(":is(#overview, #list, #detail, #devices) :is(i, img)").count(), 0);
    laptop.json(["pair", "--remove", name]);
    await shows(page, row(id), "untrusted");
    await refreshed(page);
    lacks(await page.textContent("body"), "handed to you", name);
  });
});

test.run();
