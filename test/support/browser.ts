import { execFileSync } from "node:child_process";
import process from "node:process";
import { chromium } from "playwright-core";

/** The Chromium that CHROMIUM names, or the one on the path. */
export function launch() {
  const executablePath = process.env.CHROMIUM
    ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Resolves when the page has its list, and the chosen record its plan. */
export async function settled(page) {
  await page.waitForSelector("#lines[aria-busy=false]");
  await page.waitForSelector("#detail .plan:not(.plain)");
}
