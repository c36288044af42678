// A record's own words on the page: rendered, harmless, and within the window.
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  assertInView,
  found,
  launch,
  listed,
  open,
  opened,
  PHONE,
  refreshed,
  row,
  settled,
  visit,
} from "../support/browser.ts";
import { signer, tamper } from "../support/journey.ts";
import { quotingDevices, startSession } from "../support/quotes.ts";
import { signedStore } from "../support/signed-store.ts";
import { World } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());

const MARKUP = "<b id=made>bold</b>";
const WIDE = "wide".repeat(50);

const { laptop, desktop, sandbox } = await signedStore();
const marked = await desktop(
  `${MARKUP} [notes](notes.md) [run](javascript:void(0)) [data](data:text/plain,a) [empty]()
[docs](https://docs.invalid/a "A title") ![chart](https://docs.invalid/chart.png)

<img id=made src="/icon.svg">`,
  { decisions: [{ title: MARKUP, text: MARKUP }] },
);
const arabic = await sandbox("راجع الفواتير ثم شغّل `npm test`\n\n- البند الأول\n- البند الثاني\n\n```\nnpm test\n```");
const rich = await desktop(
  `3. Run **all** of \`npm test\`
   - twice

\`\`\`sh
echo "<i>" ${WIDE}
\`\`\`

| Month | Total |
|---|--:|
| ${WIDE} | 4 |

${WIDE}`,
  {
    task: { id: "t-1", title: WIDE },
    source: { branch: WIDE },
    decisions: [{ title: WIDE, text: `Why: ${WIDE}\n` }],
  },
);
tamper(laptop, [[`records/${MARKUP.replace("/", "")}${WIDE}.json`, "{}"], [`records/${"0".repeat(32)}.json`, "{}"]]);

const texts = (page, selector) => page.locator(`.handover ${selector}`).allTextContents();
const style = (page, selector, name) =>
  page.locator(selector).last().evaluate((found, name) => getComputedStyle(found)[name], name);

test("lists, code and tables are rendered", () =>
  visit(browser, laptop, async (page) => {
    await open(page, rich.id);
    assert.equal(await texts(page, "h3"), ["Objective", "Current State", "Next Action"]);
    assert.equal(await texts(page, "ol[start='3'] > li > :is(strong, code, ul)"), ["all", "npm test", "twice"]);
    assert.equal(await texts(page, "pre"), [`echo "<i>" ${WIDE}`]);
    assert.equal(await texts(page, ":is(th, td)"), ["Month", "Total", WIDE, "4"]);
    assert.is(await style(page, ".handover td", "textAlign"), "right");
  }));

test("paths and globs stay whole, and a row shows no marks of emphasis", async () => {
  const { laptop, desktop } = await signedStore();
  const names = String
    .raw`src/pkg/__init__.py src/**/*.ts **/*.css *.js *.md __pycache__ a_*_b c*d lib/_e_/f C:\g\_h\.i`;
  const { id } = await desktop(`- **Mend** *all* of ${names} in **src/a.ts** and \`**\`.`);
  const read = `Mend all of ${names} in src/a.ts and **.`;
  await visit(browser, laptop, async (page) => {
    await open(page, id);
    assert.equal(await texts(page, "li"), [read]);
    assert.equal(await texts(page, ":is(strong, em)"), ["Mend", "all", "src/a.ts"]);
    assert.is(await page.textContent(".excerpt"), read);
    await found(page, "mend");
    assert.is(await page.textContent(".match .lead"), read);
  });
});

test("Arabic runs from right to left, and the code in it does not", () =>
  visit(browser, laptop, async (page) => {
    await open(page, arabic.id);
    const parts = [".handover p", ".handover ul", `${row(arabic.id)} .excerpt`, ".handover pre", ".handover h3"];
    const directions = await Promise.all(parts.map((part) => style(page, part, "direction")));
    assert.equal(directions, ["rtl", "rtl", "rtl", "ltr", "ltr"]);
  }));

test("HTML stays text, an image is not fetched, and only a web address becomes a link", () =>
  visit(browser, laptop, async (page) => {
    await open(page, marked.id);
    for (const selector of [row(marked.id), ".handover", ".decisions summary", ".decisions .markdown"]) {
      assert.match(await page.textContent(selector), MARKUP);
    }
    assert.match(await page.textContent("#findings"), /1 file refused[^]*<b id=made>/);
    assert.is(await page.locator("#made, #detail img").count(), 0);
    assert.equal(await page.$$eval(".handover a", (links) => links.map(({ href, text, rel }) => [href, text, rel])), [
      ["https://docs.invalid/a", "docs", "noopener noreferrer"],
      ["https://docs.invalid/chart.png", "[image: chart]", "noopener noreferrer"],
    ]);
    assert.match(await page.textContent(".handover"), "[notes](notes.md) [run](javascript:void(0))");
    assert.match(await page.textContent(".typed"), "A title");
  }));

test("no view scrolls sideways on a phone, where Back leads from a record to the list", () =>
  visit(browser, laptop, async (page) => {
    const fits = async (view) => {
      await listed(page);
      const overflows = await page.$$eval("html, #detail", (all) => all.map((it) => it.scrollWidth - it.clientWidth));
      assert.equal(overflows, [0, 0], view);
    };
    await settled(page);
    await page.click("#findings summary");
    await fits("the lines");
    await open(page, rich.id);
    await page.click("text=as it was typed");
    await fits("a record");
    assert.not.ok(await page.isVisible("#list"));
    await page.goBack();
    await page.fill("#words", "wide");
    await fits("a search");
    await page.click("#tabs >> text=Decisions");
    await fits("the decisions");
    await page.click(".match");
    await opened(page, rich.id);
  }, PHONE));

test("on a phone the search box stays where it is while the reader types and clears it", () =>
  visit(browser, laptop, async (page) => {
    await settled(page);
    await page.click("#words");
    await assertInView(page, "#list li");
    const place = await page.locator("#words").boundingBox();
    for (const words of ["w", "wide", "zebra", ""]) {
      await found(page, words);
      await refreshed(page);
      assert.equal(await page.locator("#words").boundingBox(), place, words);
      await assertInView(page, "#words");
    }
  }, PHONE));

test("on a phone the graph has room for every device", async () => {
  const machine = new World().clone("laptop");
  const records = [];
  for (let number = 0; number < 6; number++) {
    records.push(await (await signer(`device ${number}`, machine)).sign({ after: records.at(-1) }));
  }
  tamper(machine, records.map(({ file }) => file));
  await visit(browser, machine, async (page) => {
    await listed(page);
    const columns = new Set();
    for (const { id } of records) {
      const [slice, dot] = await Promise.all(
        ["svg", ".dot"].map((part) => page.locator(`${row(id)} ${part}`).boundingBox()),
      );
      assert.ok(dot.x + dot.width <= slice.x + slice.width && slice.width < 100, JSON.stringify([slice, dot]));
      columns.add(dot.x);
    }
    assert.is(columns.size, 6);
  }, PHONE);
});

test("it is light or dark as the system is", async () => {
  for (const [colorScheme, sign] of [["light", 1], ["dark", -1]]) {
    await visit(browser, laptop, async (page) => {
      const [paper, ink] = [await style(page, "html", "backgroundColor"), await style(page, "html", "color")];
      const red = (colour) => Number(/\d+/.exec(colour)[0]);
      assert.ok(sign * (red(paper) - red(ink)) > 160, `${ink} on ${paper}`);
    }, { colorScheme });
  }
});

test("quotations are shown as they were said, under their labels, in the place of what nobody wrote", async () => {
  const [, machine] = quotingDevices();
  startSession(machine).turn("Round VAT on credit notes", `Half done. ${MARKUP}`);
  const { record } = machine.json("leave").publish;
  await visit(browser, machine, async (page) => {
    await open(page, record.id);
    assert.match(
      await page.textContent(".quotations"),
      /began this work \(quoted.*Round VAT.*last reply \(quoted.*<b id=made>/,
    );
    assert.not.match(await page.textContent("#detail"), "None is recorded");
  });
});

test.run();
