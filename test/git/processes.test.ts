// Starting git is much of what a daily command costs, so each has a budget of processes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { ledger } from "../support/episodes.ts";
import { freshBody, gitsOf, wrappedGit } from "../support/plain-git.ts";
import { devices } from "../support/private.ts";
import { putOnPath } from "../support/terminal.ts";
import { settled } from "../support/watcher.ts";

const MOST = { leave: 14, arrive: 10, status: 6, start: 30 };

function withinBudget(machine, command, ...flags) {
  let result;
  const input = command === "leave" ? freshBody() : "";
  const gits = gitsOf([machine], () => result = machine.json([command, ...flags], { input }));
  assert.ok(gits.length > 0, "the wrapper saw no git");
  assert.ok(gits.length <= MOST[command], `${command} started ${gits.length}:\n${gits.join("\n")}`);
  return result;
}

for (const [kind, flags] of [["in clear", []], ["private", ["--private"]]]) {
  test(`leave, arrive and status keep to their budgets with records that are ${kind}`, () => {
    const [, laptop, desktop] = devices(flags.length > 0 ? 2 : 0, "laptop", "desktop");
    laptop.json(["leave", ...flags], { input: freshBody() });
    desktop.json("arrive");

    assert.is(withinBudget(laptop, "leave", ...flags).sync.published, 1);
    const { sync, resumed } = withinBudget(desktop, "arrive");
    assert.equal([sync.fetched, !!resumed], [1, true]);
    withinBudget(desktop, "status");

    // The dearest leave meets news on the remote, in a clone with packed refs and a commit that is not pushed.
    desktop.json(["leave", ...flags], { input: freshBody() });
    laptop.commit({ "unpushed.txt": "1" });
    laptop.git("pack-refs", "--all");
    assert.is(withinBudget(laptop, "leave", ...flags).sync.action, "exchanged");
  });
}

test("a hands-off start that resumes a handover keeps to its budget, with the watcher's first round", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  for (const machine of [laptop, desktop]) putOnPath(machine).json("setup --hands-off --provider claude-code");
  laptop.json("leave", { input: freshBody() });
  desktop.json("arrive");
  const { record } = laptop.json("leave", { input: freshBody() }).publish;

  const log = join(desktop.home, "gits");
  Object.assign(desktop.env, wrappedGit(desktop, `echo "$*" >>${log}; exec git "$@"`));
  new Agent("claude-code", desktop).send("start");
  settled(desktop);
  assert.is(ledger(desktop, "continuity.resumed").at(-1).record, record.id);
  const gits = readFileSync(log, "utf8").trimEnd().split("\n").filter((row) => !row.includes("user.name=test"));
  assert.ok(gits.length <= MOST.start, `it started ${gits.length}:\n${gits.join("\n")}`);
});

test.run();
