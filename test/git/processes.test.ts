// Starting git is much of what a daily command costs, so each has a budget of processes.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { freshBody, gitsOf } from "../support/plain-git.ts";
import { devices } from "../support/private.ts";

const MOST = { leave: 14, arrive: 10, status: 6 };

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

test.run();
