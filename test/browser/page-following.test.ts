// The page while it is left open, and the store changes under it.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holdBack, launch, listed, open, opened, PHONE, refreshed, row, shows, visit } from "../support/browser.ts";
import { leave, sync, team } from "../support/journey.ts";
import { serve } from "../support/server.ts";
import { signedStore } from "../support/signed-store.ts";

const browser = await launch();
test.after(() => browser.close());

const switchTab = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

test("a handover from another device appears after a sync, and the record that is being read stays", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  const first = leave(desktop, "One.");
  sync(laptop);
  return visit(browser, laptop, async (page, { url }) => {
    await opened(page, first);
    const second = leave(desktop, "Two.");
    sync(laptop);
    await page.waitForSelector(`.standing a[href="#${second}"]`);
    await refreshed(page);
    assert.is(await page.getAttribute("#detail article", "data-key"), first);
    assert.equal([await listed(page), page.url()], [[second, first], url]);
    const third = leave(desktop, "Three.");
    sync(laptop);
    await page.reload();
    await page.waitForSelector("#detail article");
    assert.is(await page.getAttribute("#detail article", "data-key"), third);
  });
});

test("the reader's place outlasts a new record, another tab, and Back", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const records = [];
  for (let number = 0; number < 16; number++) records.push(await desktop(`Step ${number}.\n\n`.repeat(100)));
  const { id } = records[7];
  await visit(browser, laptop, async (page) => {
    await open(page, id);
    await page.click("#detail summary");
    await page.focus(row(id));
    await page.evaluate(() => {
      document.querySelector("#detail").scrollTop = 400;
      getSelection().selectAllChildren(document.querySelector(".handover p"));
    });
    const top = async (selector) => (await page.locator(selector).first().boundingBox()).y;
    const stays = async (selector, before) => {
      const moved = await top(selector) - before;
      assert.ok(Math.abs(moved) < 2, `${selector} moved by ${moved}`);
    };
    const state = () =>
      page.evaluate(() => [
        document.querySelector("#detail").scrollTop > 300,
        document.querySelector("#detail details").open,
        document.activeElement.dataset.record,
        String(getSelection()).trim(),
      ]);
    const kept = [true, true, id, "Ship the importer."];
    const neighbour = row(records[6].id);
    await page.locator(neighbour).evaluate((found) => found.scrollIntoView({ block: "center" }));
    const [inList, inRecord] = [await top(neighbour), await top(".handover p")];

    await page.waitForSelector(row((await sandbox("Go on.", { after: records[7] })).id), { state: "attached" });
    await shows(page, ".standing", "Read the newest handover");
    assert.equal(await state(), kept);
    await stays(neighbour, inList);
    await stays(".handover p", inRecord);

    await switchTab(page, true);
    const added = await sandbox("Begin another.");
    await switchTab(page, false);
    await page.waitForSelector(row(added.id));
    assert.equal(await state(), kept);
    await stays(neighbour, inList);

    await page.dispatchEvent("#tabs >> text=Decisions", "click");
    await shows(page, "#tally", "0 decisions");
    await page.goBack();
    await opened(page, id);
    await stays(neighbour, inList);
  });
});

test("a reload keeps the place in the list after a click, and the place in the record", async () => {
  const { laptop, desktop } = await signedStore();
  const records = [];
  for (let number = 0; number < 16; number++) records.push(await desktop(`Step ${number}.\n\n`.repeat(100)));
  const { id } = records[4];
  const reloads = async (page) => {
    const place = () => page.evaluate(() => [scrollY, document.querySelector("#detail").scrollTop]);
    const before = await place();
    assert.ok(before[0] > 300);
    await page.reload();
    await opened(page, id);
    await refreshed(page);
    assert.equal(await place(), before);
  };
  const scroll = (page, selector) =>
    page.$eval(selector, (found) => new Promise((done) => {
      addEventListener("scrollend", () => setTimeout(done), { capture: true, once: true });
      found.scrollTop = 600;
    }));
  await visit(browser, laptop, async (page) => {
    await page.locator(row(id)).evaluate((found) => found.scrollIntoView({ block: "center" }));
    await refreshed(page);
    await open(page, id);
    await reloads(page);
    await scroll(page, "#detail");
    await reloads(page);
  });
  await visit(browser, laptop, async (page) => {
    await open(page, id);
    await scroll(page, "html");
    await reloads(page);
  }, PHONE);
});

test("a server that takes requests and answers none is reported, until it answers", async () => {
  const { laptop, desktop } = await signedStore();
  const { id } = await desktop("One.");
  await visit(browser, laptop, async (page) => {
    await opened(page, id);
    const release = await holdBack(page, /api\/v1/);
    await shows(page, "#trouble", "The server is not answering");
    assert.equal(await listed(page), [id]);
    release();
    await page.waitForSelector("#trouble:empty", { state: "attached" });
  });
});

test("the list follows a dismissal, and a server that is started again as the page says", async () => {
  const { laptop, desktop } = await signedStore();
  const { id } = await desktop("One.");
  await visit(browser, laptop, async (page, server) => {
    await shows(page, row(id), "waiting");
    laptop.json(`continuity dismiss ${id}`);
    await shows(page, row(id), "passed over");
    await shows(page, "h1", laptop.json("continuity status").standing.headline);

    await server.stop();
    const [, verb, ...flags] = (await page.textContent("#trouble code")).split(" ");
    assert.equal([verb, await listed(page)], ["serve", [id]]);
    const added = await desktop("Two.");
    const again = await serve(laptop, ...flags);
    try {
      await shows(page, "#trouble", "lacks the server's token");
      await page.goto(again.page);
      await shows(page, row(added.id), "waiting");
      await page.waitForSelector("#trouble:empty", { state: "attached" });
    } finally {
      await again.stop();
    }
  });
});

test.run();
