// What the page says to do about a record, and whether that works when it is pasted.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { launch, listed, offered, open, opened, PHONE, row, settled, shows, visit } from "../support/browser.ts";
import { holds, lacks } from "../support/episodes.ts";
import { devices } from "../support/private.ts";
import { signedStore } from "../support/signed-store.ts";
import { body } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());

const arrive = ({ id }) => `majordomus arrive --record ${id.slice(0, 12)}`;
const position = (machine) => machine.json("continuity status").position?.record;

function paste(machine, command) {
  const script = `majordomus() { ${machine.command.map((word) => `'${word}'`).join(" ")} "$@"; }; ${command}`;
  const { status, stdout, stderr } = machine.exec(["sh", "-c", script]);
  assert.is(status, 0, `${command}\n${stdout}${stderr}`);
}

test("waiting work comes first, with its command in view above a long handover", async () => {
  const { laptop, desktop, visitor } = await signedStore();
  const long = await desktop("A step.\n\n".repeat(300));
  for (let number = 0; number < 21; number++) {
    await desktop("Nothing.", { task: { id: `t-${number}`, title: "Ended work", outcome: "completed" } });
  }
  await visitor("Words of a stranger.");
  for (const options of [{}, PHONE]) {
    await visit(browser, laptop, async (page) => {
      await opened(page, long.id);
      assert.is(await page.textContent("h1"), "Work from desktop is waiting");
      assert.is((await listed(page))[0], long.id);
      assert.equal(await offered(page), [arrive(long)]);
      const { y, height } = await page.locator("#detail .command").boundingBox();
      assert.ok(y > 0 && y + height < page.viewportSize().height, `at ${y}`);
    }, options);
  }
});

test("work that is done, resumed or continued is not offered", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const done = await desktop("Nothing.", { task: { id: "t-1", title: "Ended work", outcome: "completed" } });
  const older = await desktop("One.");
  const newer = await sandbox("Two.", { after: older });
  await visit(browser, laptop, async (page) => {
    const says = async (record, sentence) => {
      await open(page, record.id);
      await shows(page, ".advice", sentence);
      assert.equal(await offered(page), []);
    };
    await says(done, "This work is done");
    assert.match(await page.textContent(row(done.id)), "done");
    await says(older, "The work has gone on since");
    await page.click("text=Read the newest handover");
    await opened(page, newer.id);
    paste(laptop, (await offered(page))[0]);
    await says(newer, "You already have this work");
    laptop.git("switch", "-q", "-c", "another");
    await says(newer, "Not waiting for you");
  });
});

test("work that was continued twice gives a choice for each side, and either settles it", async () => {
  const { laptop, desktop, sandbox } = await signedStore();
  const fork = await desktop("One.");
  const ours = await desktop("Two.", { after: fork });
  laptop.json("arrive");
  const theirs = await sandbox("Three.", { after: fork });
  await visit(browser, laptop, async (page) => {
    for (const { id } of [fork, ours, theirs]) {
      await open(page, id);
      assert.equal(await offered(page), [arrive(theirs), arrive(ours)]);
    }
    assert.match(await page.innerText(".advice"), /Choose one[^]*Go on from the work of sandbox[^]*\nor\n[^]*Keep the/);
    paste(laptop, arrive(ours));
    await shows(page, "h1", "Nothing is waiting");
    await shows(page, ".advice", "No longer offered");
    paste(laptop, (await offered(page))[0]);
    assert.is(position(laptop), theirs.id);
  });
});

test("an untrusted record opens only when asked, and trusting is an alternative to dismissing", async () => {
  const { laptop, visitor } = await signedStore();
  const { id } = await visitor("Words of a stranger.");
  await visit(browser, laptop, async (page) => {
    await shows(page, row(id), "untrusted");
    assert.not.match(await page.textContent("body"), "Words of a stranger.");
    await open(page, id);
    const [, fetch] = await offered(page);
    assert.is(fetch, "git fetch origin");
    paste(laptop, fetch);
    await shows(page, ".advice", "Trust this device");
    const [dismiss, trust, ...rest] = await offered(page);
    assert.equal([dismiss, rest], [`majordomus continuity dismiss ${id.slice(0, 12)}`, []]);
    assert.match(await page.innerText(".advice.bad"), /Choose one[^]*Dismiss it[^]*\nor\n[^]*Only if you know it/);
    paste(laptop, trust);
    await shows(page, ".advice", "Ready to resume");
  });
});

test("steps that belong together are one command, and code that has diverged gives a choice", async () => {
  const { laptop, desktop } = await signedStore();
  laptop.git("switch", "-q", "-c", "import");
  const head = laptop.commit({ "a.txt": "One side.\n" });
  const elsewhere = await desktop("One.", { source: { branch: "import", head } });
  laptop.git("switch", "-q", "main");
  laptop.commit({ "a.txt": "The other.\n" });
  const apart = await desktop("Two.", { source: { head } });
  await visit(browser, laptop, async (page) => {
    await settled(page);
    await open(page, apart.id);
    const [anyway, dismiss] = await offered(page);
    assert.match(dismiss, "continuity dismiss");
    paste(laptop, anyway);
    assert.is(position(laptop), apart.id);
    await open(page, elsewhere.id);
    const commands = await offered(page);
    assert.is(commands.length, 1);
    paste(laptop, commands[0]);
    assert.equal([laptop.git("branch", "--show-current"), position(laptop)], ["import", elsewhere.id]);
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
    await open(page, record.id);
    assert.equal(await offered(page), []);
    holds(await page.textContent("#detail"), "This work is private", "private, for 2 devices");
    lacks(await page.textContent("body"), "Hidden words.", "AGE ENCRYPTED");
  });
});

test.run();
