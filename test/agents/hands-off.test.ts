// The scene that the product exists for. After `setup` and `pair`, nobody types a command.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { idsAt } from "../support/plain-git.ts";
import { assertUnseen, pairUp } from "../support/private.ts";
import { World } from "../support/world.ts";
import { converse } from "./clients.ts";
import { LIST_CALLS, OPEN_STEPS, until } from "./scenes.ts";

test("Claude Code is cut off by a rate limit, and Codex on another machine begins with its open steps", async () => {
  const world = new World();
  const [laptop, desk] = [world.clone("laptop"), world.clone("desk")];
  laptop.json("setup --hands-off --provider claude-code --label laptop");
  desk.json("setup --hands-off --provider codex --label desk");
  pairUp(laptop, desk);

  const calls = [...LIST_CALLS["claude-code"], { command: "echo half > rounding.ts" }];
  const onRemote = (text) =>
    idsAt(world.remote).some((id) => laptop.run(`continuity show ${id}`).stdout.includes(text));
  const received = () => ledger(laptop, "provider.event.received").map((entry) => [entry.provider_event, entry.reason]);
  let first;
  // The session on the laptop is still open, as it is when a person walks away from it.
  async function whileOpen() {
    await until(() => received().length > 1);
    await until(() => onRemote("Uncommitted: rounding.ts"));
    assert.equal(received().slice(1), [["pause", "rate_limit"]]);
    [first] = await converse("codex", desk);
  }
  await converse("claude-code", laptop, (_, number) => calls[number - 1] ?? { limited: true }, { exit: 1, whileOpen });

  assert.match(first, OPEN_STEPS, first.slice(first.indexOf("Majordomus")).slice(0, 3000));
  for (const text of ["- Parse the header", "rounding.ts", "resumed from device \"laptop\""]) {
    assert.match(first, text);
  }
  assertUnseen(world.remote, "rounding", "Parse the header");
  assert.not(onRemote("A private thought") || onRemote("Carry on"));
  // This waits for the lock, and so for any sync that is still at work in the folders about to be removed.
  for (const machine of [laptop, desk]) machine.json("continuity auto-sync");
});

test.run();
