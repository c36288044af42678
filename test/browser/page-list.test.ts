// The page's lists, and the ways to narrow them and move through them.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holdBack, launch, listed, offered, open, opened, row, settled, shows, visit } from "../support/browser.ts";
import { MESH, meshOf, signer } from "../support/journey.ts";
import { withHttp } from "../support/server.ts";
import { signedStore } from "../support/signed-store.ts";
import { h32, identityOf, manyFiles, signerNamed, writeStore } from "../support/stores.ts";
import { story } from "../support/story.ts";
import { body, World } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());
const { laptop, ids } = story();

async function found(page, words) {
  await page.fill("#words", words);
  return listed(page);
}

test("a divergence is named, and drawn in two lanes with a colour for each device", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    assert.is(await page.textContent("h1"), "Work was continued twice, on laptop and on desktop");
    assert.match(await page.textContent(".line.diverged .title"), "continued twice");
    const node = (id) => page.$eval(`${row(id)} .dot`, (dot) => [dot.getAttribute("cx"), getComputedStyle(dot).fill]);
    const [ours, theirs, fork] = await Promise.all([ids.ours, ids.theirs, ids.fork].map(node));
    assert.is.not(ours[0], theirs[0]);
    assert.is.not(ours[1], theirs[1]);
    assert.is(ours[1], fork[1]);
    assert.match(await page.textContent(row(ids.ours)), "you are here");
    assert.match(await page.textContent("#detail .handover"), "Update the refund fixtures");
  }));

test("a search finds words in any order, a device, a branch and an id", () =>
  visit(browser, laptop, async (page) => {
    assert.equal(await found(page, "BACKOFF add"), [ids.queued]);
    assert.match(await page.textContent(".excerpt"), "Add jitter to the backoff.");
    assert.equal(await found(page, "sandbox"), [ids.queued]);
    assert.equal(await found(page, "laptop invoice-import"), [ids.ours, ids.fork, ids.parsed]);
    assert.equal(await found(page, ids.fork.slice(0, 7)), [ids.fork]);
    assert.equal(await found(page, "floats cent"), [ids.matched]);
    assert.equal(await found(page, "zebra"), []);
    assert.match(await page.textContent("#list"), "No record matches.");
  }));

test("a search finds an issue and a milestone, and reads an untrusted record only when asked", async () => {
  const { laptop, desktop, visitor } = await signedStore();
  const text = body();
  const tracked = await desktop("", { handover: { id: h32(text), body: text, issue: "PAY-77", milestone: "spring" } });
  const unknown = await visitor("Words of a stranger.");
  await visit(browser, laptop, async (page) => {
    assert.equal([await found(page, "pay-77"), await found(page, "spring")], [[tracked.id], [tracked.id]]);
    assert.equal(await found(page, "visitor"), [unknown.id]);
    assert.not.match(await page.textContent("body"), "Words of a stranger.");
    assert.equal(await found(page, "stranger"), []);
    await page.click("text=Include it");
    assert.equal(await listed(page), [unknown.id]);
  });
});

test("Back gives the view before, and the address gives the same view to another window", () =>
  visit(browser, laptop, async (page) => {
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

test("Enter straight after typing opens the first match, however late the answer is", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    const release = await holdBack(page, /page\/search/);
    await page.locator("#words").pressSequentially("retry queue");
    await page.keyboard.press("Enter");
    assert.is(new URL(page.url()).hash, "");
    release();
    await page.waitForSelector("#detail:focus");
    assert.is(new URL(page.url()).hash, `#${ids.queued}`);
  }));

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
    await press("Tab", ".choice a");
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

test("decisions of all lines are listed once each, with reason, branch and date", async () => {
  const { laptop, desktop, sandbox, visitor } = await signedStore();
  const cents = { title: "2026-05-04 — Count in cents", text: "Why: Floats drift.\nTask: t-1\n" };
  const queue = { title: "2026-05-06 — Use a queue", text: "Why: Endpoints go down.\n" };
  const first = await desktop("One.", { decisions: [cents], source: { branch: "import" } });
  await sandbox("Two.", { after: first, decisions: [cents] });
  await sandbox("Three.", { decisions: [cents, queue], source: { branch: "hooks" } });
  await visitor("Four.", { after: first, decisions: [{ ...cents, text: "Why: A stranger says so.\n" }] });
  await visit(browser, laptop, async (page) => {
    const decisions = async () => {
      await listed(page);
      return (await page.locator(".decision").allInnerTexts()).map((text) => text.split(/\n+/).join(" | "));
    };
    await page.click("#tabs >> text=Decisions");
    assert.equal(await decisions(), [
      "Use a queue | Endpoints go down. | sandbox | hooks | 2026-05-06",
      "Count in cents | Floats drift. | desktop | import | 2026-05-04",
    ]);
    const [title, reason] = await Promise.all(
      ["strong", ".reason"].map((part) => page.locator(`.decision ${part}`).first().boundingBox()),
    );
    assert.ok(reason.x === title.x && reason.y > title.y, "the reason stands under the title");
    assert.equal(await found(page, "drift floats"), [first.id]);
    await page.fill("#words", "");
    await page.click("text=Include it");
    const withUntrusted = await decisions();
    assert.is(withUntrusted.length, 3);
    assert.match(withUntrusted[0], /A stranger says so.*untrusted/);
  });
});

test("two devices of one label are told apart, and keep their colours under any filter", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const node = h32(Buffer.from((await signer("sandbox", laptop)).key, "hex"));
  const one = await desktop("One.", { source: { branch: "one" } });
  const twin = await sandbox("Two.", { source: { branch: "two" }, device: { node, label: "desktop" } });
  await visit(browser, laptop, async (page) => {
    const look = ({ id }) => page.locator(`${row(id)} .device`).evaluate((name) => [name.textContent, name.className]);
    const [first, second] = [await look(one), await look(twin)];
    assert.is(second[0], `desktop ${node.slice(0, 4)}`);
    assert.is.not(first[0], second[0]);
    assert.is.not(first[1], second[1]);
    for (const [branch, record, expected] of [["one", one, first], ["two", twin, second]]) {
      await page.selectOption("#branch", branch);
      await page.reload();
      assert.equal(await look(record), expected);
    }
    await page.selectOption("#branch", "");
    await page.click(`.chip:has-text("${first[0]}")`);
    assert.equal(await listed(page), [one.id]);
  });
});

test("the page's own routes refuse bad input in the API's way", () =>
  withHttp(laptop, async ({ get }) => {
    for (const path of ["/page/search?limit=-1", `/page/decisions?words=${"a".repeat(257)}`]) {
      const { status, json } = await get(path);
      assert.equal([status, json.error.code], [400, "usage"], path);
    }
  }));

test("an empty store says what to run", () =>
  visit(browser, new World().clone("laptop"), async (page) => {
    await shows(page, "h1", "No work has been handed over yet");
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
