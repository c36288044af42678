// A turn that an error ends has no reply to quote, so the to-do list says what is left. Nobody types a command.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { holds, lacks } from "../support/episodes.ts";
import { assertUnseen } from "../support/private.ts";
import { answered } from "../support/watcher.ts";
import { converse } from "./clients.ts";
import { firstBriefing, handsOffPair, inTime, LIST_CALLS, OPEN_STEPS, remoteHas, until } from "./scenes.ts";

test("Claude Code is cut off by a rate limit, and Codex on another machine begins with its steps and its code", () =>
  inTime(async () => {
    const [world, laptop, desk] = handsOffPair("claude-code", "codex");
    const calls = [...LIST_CALLS["claude-code"], { command: "echo half > rounding.ts" }];
    const received = () =>
      ledger(laptop, "provider.event.received").map((entry) => [entry.provider_event, entry.reason]);
    let first;
    // The session on the laptop is still open, as it is when a person walks away from it.
    async function whileOpen() {
      await until(() => received().length > 1);
      await until(() => remoteHas(world, laptop, "rounding.ts"));
      answered(laptop);
      assert.equal(received().slice(1), [["pause", "rate_limit"]]);
      assert.not(remoteHas(world, laptop, "A private thought") || remoteHas(world, laptop, "Carry on"));
      [first] = await converse("codex", desk);
    }
    const answer = (_, number) => calls[number - 1] ?? { limited: true };
    await converse("claude-code", laptop, answer, { exit: 1, whileOpen });

    const briefing = firstBriefing(first);
    assert.match(briefing, OPEN_STEPS, briefing);
    holds(briefing, "- Parse the header", "rounding.ts", "resumed from device \"laptop\"");
    lacks(briefing, "The limit is reached");
    assert.is(desk.read("rounding.ts"), "half\n");
    assertUnseen(world.remote, "rounding", "Parse the header");
  }));

test.run();
