// What agents are told, through their hooks and with the real watcher.
import { rmSync } from "node:fs";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { holds, lacks } from "../support/episodes.ts";
import { whileAway } from "../support/private.ts";
import { handsOffMachines, round, save, savesOn, start } from "../support/saves.ts";
import { answered, settled, waitUntil, watcherFiles, watcherPid } from "../support/watcher.ts";

const two = () => handsOffMachines("laptop", "desktop");

/** What the hook printed, once the round that it asked for is over. */
function send(agent, ...event) {
  const text = agent.send(...event);
  settled(agent.machine);
  return text;
}

/** On a busy machine the fetch may be late, and the first tool then hears the rest. */
function briefing(agent) {
  const text = send(agent, "start");
  return text.includes("The remote is slow") ? [send(agent, "tool"), send(agent, "stop")].join("\n") : text;
}

test("the briefing says which files a start changed, and names the backup", () => {
  const [, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  save(desktop, { "a.txt": "two\n", "c.txt": "new\n" });
  holds(briefing(new Agent("codex", laptop)), "It changed 2 files:", "a.txt, c.txt", "refs/majordomus/backup/");
});

test("no code is taken under an agent in mid-turn, but it is once that turn has ended", () => {
  const [, laptop, desktop] = two();
  const first = new Agent("claude-code", desktop);
  for (const event of ["start", "tool"]) send(first, event);
  save(laptop, { "a.txt": "one\n" });
  assert.is(start(desktop).is_busy, true);
  holds(briefing(new Agent("codex", desktop)), "already at work", "arrive --take");
  send(first, "start", { source: "compact" });
  assert.is(desktop.read("a.txt"), "a\n");
  send(first, "stop");
  briefing(new Agent("codex", desktop, "later"));
  assert.is(desktop.read("a.txt"), "one\n");
});

test("a turn that was killed with everything else holds nothing up", () => {
  const [, laptop, desktop] = two();
  const killed = new Agent("claude-code", desktop);
  for (const event of ["start", "prompt"]) killed.send(event), answered(desktop);
  process.kill(watcherPid(desktop), "SIGKILL");
  waitUntil(() => watcherFiles(desktop).wasKilled());
  save(laptop, { "a.txt": "one\n" });
  lacks(briefing(new Agent("codex", desktop)), "other agent session");
  assert.is(desktop.read("a.txt"), "one\n");
});

test("a prompt that follows a slow start at once waits a little for the code", async () => {
  const [, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  const gate = desktop.path(".git/gate");
  desktop.write(".git/gate", "");
  desktop.git("config", "remote.origin.uploadpack", `while test -e ${gate}; do sleep 0.1; done; git-upload-pack`);
  const agent = new Agent("codex", desktop);
  holds(agent.send("start"), "The remote is slow");
  const prompt = desktop.start(agent.arguments("prompt"), { input: agent.payload("prompt") });
  rmSync(gate);
  const { stdout } = await prompt;
  settled(desktop);
  // On a busy machine even that wait runs out, and the agent is then told why it has to take the code itself.
  if (stdout) holds(stdout, "It changed 1 file"), assert.is(desktop.read("a.txt"), "one\n");
  else assert.match(send(agent, "tool"), /already at work|It changed 1 file/);
});

test("a session that was left open is told once that its work has gone on, and saves nothing", () => {
  const [{ remote }, laptop, desktop] = two();
  laptop.git("config", "majordomus.quotes", "true");
  const agent = new Agent("claude-code", laptop);
  send(agent, "start");
  laptop.write("a.txt", "one\n");
  send(agent, "stop");
  start(desktop);
  save(desktop, { "a.txt": "two\n" });
  round(laptop);
  holds(
    send(agent, "prompt", { prompt: "Now cover the credit notes as well" }),
    "work has gone on elsewhere",
    "arrive --take",
  );
  const newest = save(desktop, { "a.txt": "three\n" });
  send(agent, "stop", { last_assistant_message: "The work has gone on elsewhere." });
  assert.is(send(agent, "prompt"), "");
  send(agent, "end");
  assert.equal(savesOn(remote), [newest]);
});

test("it is told too when another session's start has taken that work, and of what comes after", () => {
  const [, laptop, desktop] = two();
  const agent = new Agent("claude-code", laptop);
  briefing(agent);
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  save(desktop, { "a.txt": "two\n" });
  round(laptop);
  holds(send(agent, "prompt"), "gone on elsewhere");
  send(agent, "stop");
  start(laptop);
  holds(send(agent, "prompt"), "Another session has brought newer work", "The code is here.");
  assert.is(send(agent, "prompt"), "");
  save(desktop, { "a.txt": "three\n" });
  round(laptop);
  holds(send(agent, "prompt"), "gone on elsewhere");
});

test("the agent is told once of each file that stays", () => {
  const [, laptop] = two();
  const agent = new Agent("claude-code", laptop);
  const secret = `ghp_${"Ab1".repeat(12)}\n`;
  send(agent, "start");
  save(laptop, { "first.txt": secret });
  const told = send(agent, "prompt");
  holds(told, "first.txt", "holds a secret");
  lacks(told, secret.trim());
  save(laptop, { "a.txt": "one\n" });
  assert.is(send(agent, "prompt"), "");
  save(laptop, { "second.txt": secret });
  const again = send(agent, "prompt");
  holds(again, "second.txt"), lacks(again, "first.txt");
});

test("and once that nothing goes, when the remote has been out of reach for a while", () => {
  const [{ remote }, laptop] = two();
  const agent = new Agent("claude-code", laptop);
  send(agent, "start");
  whileAway(remote, () => {
    round(laptop);
    assert.is(send(agent, "prompt"), "");
    round(laptop, { now: new Date(Date.now() + 6 * 60_000) });
    holds(send(agent, "prompt"), "Nothing reaches");
    assert.is(send(agent, "prompt"), "");
  });
});

test.run();
