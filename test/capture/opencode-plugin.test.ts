// What `doctor` says of a plugin that OpenCode 2 cannot load, and that its advice works.
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ROOT } from "../support/shared.ts";
import { World } from "../support/world.ts";

const PLUGIN = ".opencode/plugins/majordomus.js";
const EARLIER = readFileSync(join(ROOT, "test/fixtures/earlier-opencode-plugin.txt"), "utf8");

const verdict = (machine) =>
  JSON.parse(machine.run("doctor --json").stdout).findings.find(({ check }) => check === "capture.opencode").message;

function followAdvice(machine, message) {
  assert.match(message, `${PLUGIN} is too old to load in OpenCode 2.`);
  machine.json(/majordomus ([\w -]+)\.$/.exec(message)[1]);
  assert.match(verdict(machine), "configured, never observed");
}

function withEarlier(text = EARLIER) {
  const machine = new World().clone("laptop");
  machine.write(PLUGIN, text);
  return machine;
}

test("a team's plugin is renewed in the checkout, also where the user has one of their own", () => {
  const machine = withEarlier();
  machine.commit();
  machine.json("setup --provider opencode");
  followAdvice(machine, verdict(machine));
  assert.match(machine.read(PLUGIN), "export default");
});

test("a personal plugin gives way to the user's own", () => {
  const machine = new World().clone("laptop");
  machine.json("capture install --provider opencode --local");
  machine.write(PLUGIN, EARLIER);
  followAdvice(machine, verdict(machine));
  assert.is(machine.git("status", "--porcelain"), "");
});

test("an edited plugin is to be moved away first", () => {
  const machine = withEarlier(`${EARLIER}// Mine.\n`);
  const message = verdict(machine);
  assert.match(message, "It has been edited, so move it out of that folder");
  renameSync(machine.path(PLUGIN), machine.path("mine.js"));
  followAdvice(machine, message);
});

test.run();
