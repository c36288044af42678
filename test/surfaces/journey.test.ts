// One piece of work, passed between two machines through each surface in turn. Deno runs this too.
import process from "node:process";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, hook } from "../support/episodes.ts";
import { team } from "../support/journey.ts";
import { withHttp, withMcp } from "../support/server.ts";
import { ROOT } from "../support/shared.ts";
import { body, onDeno, useOwnProcesses } from "../support/world.ts";

useOwnProcesses();

const [world, laptop, desktop] = team("laptop", "desktop");
const step = (number) => body(`Step ${number - 1} is done.`, `Do step ${number}.`);

test("the command line leaves work and arrives at it", () => {
  laptop.json("leave", { input: step(1) });
  holds(desktop.run("arrive").stdout, "from laptop", "> Do step 1.");
});

test("the hooks brief an agent on it, and write a handover at its end", () => {
  holds(briefed(desktop, "one"), "> Do step 1.");
  desktop.commit({ "step-1.txt": "Done.\n" });
  desktop.git("push", "-q");
  laptop.git("pull", "-q");
  holds(desktop.read(hook(desktop, "end", "one").handover), "step-1.txt");
});

test("MCP sends it on", () =>
  withMcp(desktop, async ({ call }) => {
    assert.is((await call("leave", { body: step(2) })).structuredContent.sync.published, 1);
  }));

test("HTTP takes it up and sends it back, and serves the page", () =>
  withHttp(laptop, async ({ url, post }) => {
    holds((await post("arrive")).json.briefing, "> Do step 2.");
    assert.is((await post("leave", { body: step(3) })).json.sync.published, 1);
    const page = await fetch(url);
    assert.is(page.status, 200);
    assert.match(await page.text(), /^<!doctype html>/i);
  }));

test("the library takes it up", () => {
  const program = world.machine("program");
  program.write(
    "main.mjs",
    `import { run } from ${JSON.stringify(pathToFileURL(`${ROOT}dist/index.js`))};
    console.log(JSON.stringify(await run("arrive", {})));`,
  );
  const { json } = desktop.exec([process.execPath, ...onDeno ? ["run", "-qA"] : [], program.path("main.mjs")]);
  holds(json.briefing, "> Do step 3.");
});

test("what they left is one sound line, on both backends", () => {
  for (const backend of ["wasm", "noble"]) {
    const verified = world.remote.json(`continuity verify --strict --backend ${backend}`);
    assert.equal([verified.backend, verified.records, verified.diagnostics], [backend, 3, []]);
  }
  assert.is(desktop.json("continuity status").lines.length, 1);
});

test.run();
