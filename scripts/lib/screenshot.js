import { launch, settled } from "../../test/support/browser.ts";
import { serve } from "../../test/support/server.ts";
import { story } from "../../test/support/story.ts";

const server = await serve(story().laptop);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1240, height: 860 }, deviceScaleFactor: 1.5 });
  await page.goto(server.page);
  await settled(page);
  await page.screenshot({ path: "docs/page.png" });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
