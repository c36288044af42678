import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { pause } from "../../src/host/lock.ts";
import { Agent } from "../support/agents.ts";
import { holds, lacks, STATE } from "../support/episodes.ts";
import { held, leave, MESH, meshOf } from "../support/journey.ts";
import { putOnPath } from "../support/terminal.ts";
import { settled } from "../support/watcher.ts";
import { World } from "../support/world.ts";

const SLOW = "The remote is slow";

async function eventually(isThere) {
  for (let tries = 0; !isThere(); tries++) {
    assert.ok(tries < 2400, "the background never got there");
    await pause(50);
  }
}

const progress = (machine) =>
  existsSync(machine.path(STATE, "arrival.json")) ? JSON.parse(machine.read(`${STATE}/arrival.json`)) : { round: 0 };

async function rested(machine, round) {
  await eventually(() => progress(machine).round > round);
  settled(machine);
}

let sessions = 0;

/** What a new session is told. A busy machine can make any fetch late, and then the first prompt hears the rest. */
async function told(machine) {
  const [agent, { round }] = [new Agent("claude-code", machine, `session-${++sessions}`), progress(machine)];
  const briefing = agent.send("start");
  await rested(machine, round);
  const late = briefing.includes(SLOW) && JSON.parse(agent.send("prompt")).hookSpecificOutput.additionalContext;
  agent.send("end");
  settled(machine);
  return late ? `${SLOW}\n${late}` : briefing;
}

function handsOff(world, name) {
  const machine = putOnPath(world.clone(name));
  return Object.assign(machine, machine.json(`setup --hands-off --provider claude-code --label ${name}`));
}

const world = new World();
const [a, b] = ["laptop", "desktop"].map((name) => handsOff(world, name));
a.json(["pair", b.code]);
b.json(["pair", a.code]);

test("after setup and pair, with nothing committed, the first briefing on the other machine is the handover", async () => {
  a.json(["handover", "--objective", "Round VAT", "--state", "Half done", "--next", "Cover credit notes"]);
  settled(a);
  let briefing = await told(b);
  holds(briefing, "Next Action:\n> Cover credit notes", "resumed from device \"laptop\", signer trusted");
  for (let again = 1; briefing.includes(SLOW); again++) {
    assert.ok(again < 10, "no start ever waited for its fetch");
    leave(a, `Try ${again}.`);
    holds(briefing = await told(b), `Try ${again}.`);
  }
  assert.equal([a, b].map((machine) => machine.git("status", "--porcelain")), ["", ""]);
});

test("a slow fetch goes on behind, and the next turn gives the handover, once", async () => {
  leave(a, "Sent over a slow line.");
  const gate = join(b.home, "gate");
  writeFileSync(gate, "");
  b.git("config", "remote.origin.uploadpack", `while test -e ${gate}; do sleep 0.1; done; git-upload-pack`);
  const [agent, { round }] = [new Agent("claude-code", b, "slow"), progress(b)];
  holds(agent.send("start"), SLOW);
  assert.is(agent.send("prompt"), "");
  rmSync(gate);
  await rested(b, round);
  assert.is(agent.send("stop"), "");
  holds(agent.send("tool"), "was resumed", "Sent over a slow line.");
  assert.is(agent.send("prompt"), "");
  settled(b);
});

test("when the code is elsewhere nothing moves, and the briefing opens with the one command that works", async () => {
  a.git("switch", "-qc", "vat;rates");
  a.commit({ "rates.txt": "0.21\n" });
  a.git("push", "-q", "origin", "HEAD");
  leave(a, "On a branch.");
  const refs = b.git("for-each-ref", "refs/heads", "refs/remotes");
  const [, opening, command] = /^(Work from .*)\nAsk the user.*\n( {2}.*)$/m.exec(await told(b));
  holds(opening, "\"laptop\" is waiting on \"vat;rates\"");
  assert.equal([b.git("for-each-ref", "refs/heads", "refs/remotes"), b.git("status", "--porcelain")], [refs, ""]);
  holds(b.exec(["sh", "-c", command]).stdout, "Resumed record", "On a branch.");
});

test("carried code is never put in place unasked, and the one command takes it", async () => {
  a.commit({ "rates.txt": "0.21, 0.09\n" });
  a.write("draft.txt", "half a line");
  leave(a, "With its code.", "--carry");
  const [, command] = /^ {2}(\S*majordomus arrive --take .*)$/m.exec(await told(b));
  assert.equal([b.read("rates.txt"), b.git("status", "--porcelain")], ["0.21\n", ""]);
  holds(b.exec(["sh", "-c", command]).stdout, "With its code.");
  assert.is(b.read("draft.txt"), "half a line");
});

test("a start sends what was left offline, after it has briefed", async () => {
  b.git("remote", "set-url", "origin", `${world.remote.dir}.gone`);
  const record = b.run(["leave", "--json", "--objective", "O", "--state", "S", "--next", "N"]).json.publish.record.id;
  assert.match(await told(b), /unreachable|could not be reached/);
  b.git("remote", "set-url", "origin", world.remote.dir);
  await told(b);
  assert.ok(held(world.remote).includes(record));
});

test("no list, a list in the working tree and tofu never suffice, and the default branch's list does", async () => {
  const world = new World();
  const [other, machine] = [world.clone("other"), handsOff(world, "desktop")];
  const record = leave(other, "From a colleague.");
  // Its edits of the list would be saved, and then be newer work than the colleague's.
  machine.git("config", "majordomus.carry", "false");
  const key = other.json("pair").public_key;
  const waits = async (why) => {
    const text = await told(machine);
    holds(text, why, record.slice(0, 12));
    lacks(text, "From a colleague.", "Ship the importer.");
  };
  const merge = (mesh) => {
    machine.commit({ [MESH]: mesh });
    machine.git("push", "-q");
  };
  await waits("neither paired nor");
  machine.json(["continuity", "trust", "add", key]);
  await waits("neither paired nor");
  machine.git("config", "--unset-all", "majordomus.trusted");
  merge("schema: mesh/v1\ntrust:\n  policy: tofu\n");
  await waits("neither paired nor");
  merge(meshOf(machine.public_key));
  await waits("not trusted here");
  merge(meshOf(key));
  holds(await told(machine), "From a colleague.");
});

test("without hands-off a start reaches no remote, and a pair alone resumes nothing", () => {
  const machine = world.clone("manual");
  machine.json("setup --provider claude-code");
  machine.json(["pair", a.code]);
  const mark = join(machine.home, "reached");
  machine.git("config", "remote.origin.uploadpack", `touch ${mark}; git-upload-pack`);
  holds(new Agent("claude-code", machine).send("start"), "There is no handover");
  assert.equal([mark, machine.path(".git/majordomus/watcher")].map((path) => existsSync(path)), [false, false]);
  machine.json("continuity auto-sync --occasion arrival");
  assert.equal([existsSync(mark), machine.json("continuity status").position], [true, undefined]);
});

test.run();
