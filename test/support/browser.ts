// Chromium, and the page of `majordomus serve` as a person meets it.
import { execFileSync } from "node:child_process";
import process from "node:process";
import { chromium } from "playwright-core";
import * as assert from "uvu/assert";
import { shellWord } from "../../src/core/text.ts";
import { withHttp } from "./server.ts";

export const PHONE = { viewport: { width: 390, height: 664 } };

/** The Chromium that CHROMIUM names, or the one on the path. */
export function launch() {
  const executablePath = process.env.CHROMIUM
    ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Resolves when the page has its list, and says how the open record stands. */
export async function settled(page) {
  await page.waitForSelector("#list[aria-busy=false]", { state: "attached" });
  await page.waitForSelector("#detail[aria-busy=false] .standing", { state: "attached" });
}

/** Runs `work` on the page, which may only read from its own server, and may log no error. */
export const visit = (browser, machine, work, options = {}) =>
  withHttp(machine, async (server) => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => {
      // A test may stop the server, and start one with another token.
      if (message.type() === "error" && !/net::ERR_|status of 401/.test(message.text())) faults.push(message.text());
    });
    page.on(
      "request",
      (sent) => sent.method() === "GET" && sent.url().startsWith(server.url) || faults.push(sent.url()),
    );
    try {
      await page.goto(server.page);
      await work(page, server);
    } finally {
      await context.close();
    }
    assert.equal(faults, []);
  });

export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

export const row = (id) => `#list [data-record="${id}"]`;

/** The ids of the list's rows, once it is the list that the address asks for. */
export async function listed(page) {
  await page.waitForSelector("#list[aria-busy=false]", { state: "attached" });
  return page.$$eval("#list [data-record]", (rows) => rows.map(({ dataset }) => dataset.record));
}

/** Resolves when this record is the open one, with how it stands. */
export const opened = (page, id) => page.waitForSelector(`#detail article[data-key="${id}"] .standing`);

export async function open(page, id) {
  await page.click(row(id));
  await opened(page, id);
}

/** The commands that the open record offers, one for each choice. */
export const offered = (page) => page.locator("#detail .choice .command code").allTextContents();

/** Holds back the answers of the routes that match, until the function that it gives is called. */
export async function holdBack(page, pattern) {
  let release;
  const released = new Promise((done) => release = done);
  await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

/** Searches, and gives the ids of the records that were found. */
export async function found(page, words) {
  await page.fill("#words", words);
  return listed(page);
}

/** The text of each element that matches, with a bar between its lines. */
export async function rowTexts(page, selector) {
  await listed(page);
  return (await page.locator(selector).allInnerTexts()).map((text) => text.split(/\n+/).join(" | "));
}

export async function assertInView(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${selector} is at ${y}`);
}

/** Resolves once the page has asked for the store's state and drawn it, all after this call. */
export async function refreshed(page) {
  for (let turn = 0; turn < 2; turn++) {
    await Promise.all([
      page.waitForRequest(/continuity\/status/),
      page.dispatchEvent("body", "focus", { bubbles: true }),
    ]);
  }
}

/** How a record stands by `continuity plan`, whatever the plan's verdict. */
export const standingOf = (machine, id) => machine.run(["continuity", "plan", "--json", "--record", id]).json.standing;

/** Runs a command of the page in a real shell. It must succeed. */
export function paste(machine, command) {
  const script = `majordomus() { ${machine.command.map(shellWord).join(" ")} "$@"; }; ${command}`;
  const { status, stdout, stderr } = machine.exec(["sh", "-c", script]);
  assert.is(status, 0, `${command}\n${stdout}${stderr}`);
}
