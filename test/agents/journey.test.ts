// A handover that one client's model writes on one machine reaches another client's model on another.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { pairUp } from "../support/private.ts";
import { World } from "../support/world.ts";
import { converse } from "./clients.ts";
import { handoverIn, installed, until, withoutTools } from "./scenes.ts";

const NEXT = "Round the credit notes per invoice.";
const OFFERS = ".ai/local/state/continuity.json";

for (const [first, second] of [["claude-code", "gemini"], ["gemini", "claude-code"], ["codex", "copilot"]]) {
  test(`from ${first} to ${second}, with no command typed by a person`, async () => {
    const world = new World();
    const a = withoutTools(installed(`${first},${second}`, " --auto-sync", world, "a"), first);
    a.commit();
    a.git("push", "-q");
    const b = installed(second, " --auto-sync", world, "b");
    pairUp(a, b);

    await converse(first, a, (request, number) => number === 1 ? { command: handoverIn(request, NEXT) } : {});
    await until(() => world.remote.git("for-each-ref", "refs/majordomus"));

    // The sync that B's start began brings the offer in while its agent is at work.
    const requests = await converse(second, b, async (request, number) => {
      if (number === 2) return { command: /Ask the user before you run this:\n +(.+ arrive .+)/.exec(request)?.[1] };
      await until(() => existsSync(b.path(OFFERS)) && JSON.parse(b.read(OFFERS)).offers.length > 0 || number > 1);
      return number === 1 ? { command: "git status" } : {};
    });
    assert.equal(requests.map((request) => request.includes(NEXT)), [false, false, true]);

    const [briefed] = await converse(second, b);
    assert.match(briefed, NEXT);
    assert.not.match(briefed, a.dir);
    // This waits for the lock, and so for any sync that is still at work in the folders about to be removed.
    for (const machine of [a, b]) machine.json("continuity auto-sync");
  });
}

test.run();
