// `majordomus-continuity/core` in a browser, on a record that the command published.
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { launch } from "../support/browser.ts";
import { publish, STORE } from "../support/journey.ts";
import { ROOT } from "../support/shared.ts";
import { forged, identityOf } from "../support/stores.ts";
import { World } from "../support/world.ts";

const browser = await launch();
test.after(() => browser.close());

const laptop = new World().clone("laptop");
const id = publish(laptop, "Zażółć, in any runtime.");
const path = `records/${id}.json`;
const text = laptop.git("show", `${STORE}:${path}`);

/** Admits a file in a page that has only the one module. The browser answers both requests itself. */
async function admitInPage(content, repository) {
  const page = await browser.newPage();
  await page.route("**/*", (route) =>
    route.fulfill(
      route.request().url().endsWith("/core.js")
        ? { path: join(ROOT, "dist", "core.js") }
        : { contentType: "text/html", body: "" },
    ));
  await page.goto("http://localhost/");
  return await page.evaluate(async ([path, content, repository]) => {
    const { admit } = await import(new URL("/core.js", location.href).href);
    return admit({ path, bytes: new TextEncoder().encode(content) }, { repository });
  }, [path, content, repository]);
}

test("a published record is admitted whole", async () => {
  assert.equal(await admitInPage(text, identityOf(laptop)), { stored: JSON.parse(text) });
});

test("a forgery and another repository's record are refused by name", async () => {
  const forgery = await admitInPage(forged({ path, bytes: text }).bytes.toString(), identityOf(laptop));
  assert.match(forgery.refusal.code, "signature");
  assert.match((await admitInPage(text, "0".repeat(32))).refusal.code, "repository");
});

test.run();
