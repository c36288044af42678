// The page's lists, and the ways to narrow them and move through them.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  found,
  holdBack,
  launch,
  listed,
  offered,
  open,
  opened,
  row,
  settled,
  shows,
  visit,
} from "../support/browser.ts";
import { MESH, meshOf, signer, tamper } from "../support/journey.ts";
import { signedStore } from "../support/signed-store.ts";
import { h32, identityOf, manyFiles, signerNamed, writeStore } from "../support/stores.ts";
import { forkedStory } from "../support/story.ts";
import { World } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());
const { laptop, ids } = forkedStory();

test("a divergence is named, and drawn in two lanes with a colour for each device", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    assert.match(await page.textContent(".line.diverged .title"), "continued twice");
    const node = (id) => page.$eval(`${row(id)} .dot`, (dot) => [dot.getAttribute("cx"), getComputedStyle(dot).fill]);
    const [ours, theirs, fork] = await Promise.all([ids.ours, ids.theirs, ids.fork].map(node));
    assert.is.not(ours[0], theirs[0]);
    assert.is.not(ours[1], theirs[1]);
    assert.is(ours[1], fork[1]);
    assert.match(await page.textContent(row(ids.ours)), "you are here");
    assert.match(await page.textContent("#detail .handover"), "Update the refund fixtures");
  }));

test("Back gives the view before, and the address gives the same view to another window", () =>
  visit(browser, laptop, async (page) => {
    // A pause ends a run of typing, so the clock stands still.
    await page.clock.setFixedTime(Date.now());
    const all = await listed(page);
    await page.selectOption("#branch", "invoice-import");
    await page.click(".chip:has-text('laptop')");
    assert.equal(await listed(page), [ids.ours, ids.fork, ids.parsed]);
    await page.locator("#words").pressSequentially("credit");
    assert.equal(await listed(page), [ids.fork]);
    await open(page, ids.fork);

    const other = await page.context().newPage();
    await other.goto(page.url());
    await opened(other, ids.fork);
    assert.equal(await listed(other), [ids.fork]);
    const filter = [other.inputValue("#words"), other.inputValue("#branch"), other.textContent("[aria-pressed=true]")];
    assert.equal(await Promise.all(filter), ["credit", "invoice-import", "laptop"]);
    await other.close();

    await page.goBack();
    assert.equal([new URL(page.url()).hash, await listed(page)], ["", [ids.fork]]);
    await page.goBack();
    await shows(page, "#tally", "3 records");
    assert.is(await page.inputValue("#words"), "");
    await page.goBack();
    await page.goBack();
    await shows(page, "#tally", "7 records");
    assert.equal(await listed(page), all);
  }));

test("Back returns to each search that the reader paused at or left", () =>
  visit(browser, laptop, async (page) => {
    const start = Date.now();
    await page.clock.setFixedTime(start);
    await found(page, "jitter");
    await page.clock.setFixedTime(start + 5000);
    await found(page, "March");
    await page.locator("#words").blur();
    await found(page, "refund");
    await page.goBack();
    await page.waitForURL(/words=March/);
    await found(page, "IBAN");
    for (const words of ["March", "jitter", ""]) {
      await page.goBack();
      assert.is(new URL(page.url()).searchParams.get("words") ?? "", words);
    }
  }));

test("the first stops of the Tab key copy how to sync and how to go on", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    const stops = [];
    for (let stop = 0; stop < 4; stop++) {
      await page.keyboard.press("Tab");
      stops.push(await page.evaluate(() => document.activeElement.ariaLabel));
    }
    assert.is(stops[0], "Copy majordomus sync");
    assert.ok(stops.includes(`Copy ${(await offered(page))[0]}`), String(stops));
  }));

test("this branch's work comes first, then all that waits, however much has ended since", async () => {
  const { laptop, desktop } = await signedStore();
  const own = await desktop("Go on here.");
  laptop.json("arrive");
  const waiting = [];
  for (let number = 0; number < 8; number++) waiting.unshift(await desktop(`Step ${number}.`));
  for (let number = 0; number < 21; number++) {
    await desktop("Nothing.", { task: { id: `t-${number}`, title: "Ended work", outcome: "completed" } });
  }
  await visit(browser, laptop, async (page) => {
    assert.equal((await listed(page)).slice(0, 9), [own, ...waiting].map(({ id }) => id));
  });
});

test("a device that is not the reader's says so beside its name, whatever it calls itself", async () => {
  const { laptop, desktop, sandbox, visitor } = await signedStore();
  const posing = async (label) => ({
    device: { node: h32(Buffer.from((await signer(label, laptop)).key, "hex")), label: "laptop" },
  });
  const records = [await desktop("One."), await sandbox("Two."), await visitor("Three.", await posing("visitor"))];
  laptop.json(`continuity trust add --record ${records[0].id} --mine`);
  await visit(browser, laptop, async (page) => {
    await listed(page);
    const owners = records.map(({ id }) => page.locator(`${row(id)} .device .badge`).allTextContents());
    assert.equal(await Promise.all(owners), [[], ["team"], ["untrusted"]]);
  });

  const listless = new World().clone("laptop");
  const { id, file } = await (await signer("laptop", listless)).sign();
  tamper(listless, [file]);
  await visit(browser, listless, (page) => shows(page, `${row(id)} .device`, "unchecked"));
});

test("the keyboard alone finds a record, copies its command, closes it and clears the search", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    const press = async (key, focused) => {
      await page.keyboard.press(key);
      await page.waitForSelector(`${focused}:focus`);
    };
    await press("/", "#words");
    await press("ArrowDown", row(ids.theirs));
    await press("ArrowDown", row(ids.ours));
    await press("Enter", "#detail");
    await opened(page, ids.ours);
    await press("Tab", ".close");
    await press("Tab", ".command button");
    await page.keyboard.press("Enter");
    await page.waitForSelector("[data-outcome=Copied]");
    assert.is(await page.evaluate(() => navigator.clipboard.readText()), (await offered(page))[0]);
    await press("Escape", row(ids.ours));
    assert.not.ok(await page.isVisible("#detail"));
    await press("k", row(ids.theirs));
    await press("Tab", ".line:not(.diverged) .record");
    await press("/", "#words");
    await page.keyboard.type("jitter");
    await press("Escape", "#words");
    assert.equal([await page.inputValue("#words"), (await listed(page)).length], ["", 7]);
  }, { permissions: ["clipboard-read", "clipboard-write"] }));

test("two devices of one label are told apart, and keep their colours under any filter", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const node = h32(Buffer.from((await signer("sandbox", laptop)).key, "hex"));
  const one = await desktop("One.", { source: { branch: "one" } });
  const twin = await sandbox("Two.", { source: { branch: "two" }, device: { node, label: "desktop" } });
  await visit(browser, laptop, async (page) => {
    const look = ({ id }) => page.locator(`${row(id)} .device`).evaluate((name) => [name.textContent, name.className]);
    const [first, second] = [await look(one), await look(twin)];
    assert.is(second[0], `desktop ${node.slice(0, 4)}team`);
    assert.is.not(first[0], second[0]);
    assert.is.not(first[1], second[1]);
    for (const [branch, record, expected] of [["one", one, first], ["two", twin, second]]) {
      await page.selectOption("#branch", branch);
      await page.reload();
      assert.equal(await look(record), expected);
    }
    await page.selectOption("#branch", "");
    await page.click(`.chip:has-text("${first[0].replace("team", "")}")`);
    assert.equal(await listed(page), [one.id]);
  });
});

test("an empty store says what to run", () =>
  visit(browser, new World().clone("laptop"), async (page) => {
    await shows(page, "#list", "majordomus leave");
    assert.equal(await listed(page), []);
  }));

test("10,000 records show that they are loading, and make a small page from which each can be reached", () => {
  const machine = new World().clone("laptop");
  const keys = [0, 1, 2, 3].map((number) => signerNamed(`device ${number}`).publicKey.toString("hex"));
  const head = machine.commit({ [MESH]: meshOf(...keys) });
  machine.git("push", "-q");
  const files = manyFiles(identityOf(machine), { count: 10_000, head });
  writeStore(machine, files);
  machine.json("continuity sync");
  return visit(browser, machine, async (page) => {
    const release = await holdBack(page, /continuity\/log/);
    await page.reload();
    assert.ok(await page.isVisible("#list >> text=Loading the records…"));
    release();
    await shows(page, "#tally", "10,000 records in 500 lines");
    const { length } = await listed(page);
    assert.ok(length <= 150, `${length} rows`);
    await page.click(".line .more");
    assert.is((await listed(page)).length, length + 14);
    assert.is(`records/${(await found(page, "7654. importer"))[0]}.json`, files[7654].path);
  });
});

test.run();
