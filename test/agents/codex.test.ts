import { test } from "uvu";
import * as assert from "uvu/assert";
import { LAUNCHER } from "../../src/host/launcher.ts";
import { body, World } from "../support/world.ts";
import { converse } from "./clients.ts";
import {
  asksOnce,
  briefsAndHandsOver,
  checkpointsOnCompaction,
  handsOverItsList,
  installed,
  keepsItsPassword,
  keepsItsWords,
  until,
} from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("codex"));
test("the request and the reply are quoted", () => keepsItsWords("codex"));
test("its to-do list becomes the handover", () => handsOverItsList("codex"));
test("a full window brings one request during a long turn", () => asksOnce("codex", 150_000));
test("a full window brings one request at a stop", () => asksOnce("codex", 150_000, false));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("codex", 195_000));
test("a password from its environment is not published through MCP", () =>
  keepsItsPassword("codex", ["-c", "mcp_servers.majordomus.default_tools_approval_mode=approve"]));

test("from its sandbox, arrive takes up what a hook fetched, and leave is finished by the next hook", async () => {
  const world = new World();
  world.clone("desk").json("leave", { input: body("Half done.", "Cover the credit notes.") });
  const machine = installed("codex", " --auto-sync", world);
  machine.json("continuity sync");
  const commands = [
    `${LAUNCHER} arrive`,
    `${LAUNCHER} leave --objective "Ship it." --state "Covered." --next "Release."`,
  ];
  const records = () => world.remote.git("ls-tree", "-r", "refs/majordomus/continuity").split("\n").length;
  let sent;
  const requests = await converse("codex", machine, async (_, number) => {
    if (number <= commands.length) return { command: commands[number - 1] };
    await until(() => (sent = records()) > 1);
    return {};
  });
  assert.match(requests[1], "> Cover the credit notes.");
  assert.match(requests[2], "Automatic sync sends it at the agent's next hook.");
  assert.is(sent, 2);
  machine.json("continuity auto-sync");
});

test.run();
