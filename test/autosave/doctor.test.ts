// `doctor` says whether work will reach the other machine, by what real pushes and syncs have shown.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { holds, lacks } from "../support/episodes.ts";
import { snapshot, STORE } from "../support/journey.ts";
import { writeScript } from "../support/plain-git.ts";
import { paste, whileAway } from "../support/private.ts";
import { handsOffMachines, round, save } from "../support/saves.ts";
import { settled } from "../support/watcher.ts";
import { body, World } from "../support/world.ts";

const said = (machine) => machine.run("doctor").stdout;
const answer = (machine) => machine.json("doctor").answer;
const follow = (machine) => paste(machine, said(machine), /(?<=Run: ).*$/m);
const refs = (remote) => remote.git("for-each-ref", "--format=%(refname)", "refs/majordomus/");

function runSession(machine, id) {
  for (const at of ["start", "end"]) new Agent("claude-code", machine, id).send(at);
  settled(machine);
}

/** The desk has saved once, and an agent has run on the laptop, which has pushed nothing. */
function machines() {
  const [{ remote }, laptop, desk] = handsOffMachines("laptop", "desk");
  desk.git("switch", "-qc", "other");
  save(desk, { "b.txt": "other\n" });
  laptop.json("capture install --provider claude-code --local");
  runSession(laptop, "first");
  return { remote, laptop, desk };
}

test("with nothing to send, the advised command settles it and leaves no trial ref", () => {
  const { remote, laptop, desk } = machines();
  assert.is(answer(laptop).arrives, "unknown");
  const before = refs(remote);
  holds(follow(laptop), "It takes handovers, autosaves and code.");
  assert.is(refs(remote), `${STORE}\n${before}`);
  assert.is(answer(laptop).arrives, "yes");
  assert.match(said(laptop), /"desk": last heard from just now\.\n\nWill work here .* Yes\..*\n$/);
  desk.json("continuity verify --remote origin");
  desk.json("leave", { input: body() });

  laptop.git("remote", "set-url", "origin", `${remote.dir}/.`);
  assert.is(answer(laptop).arrives, "unknown");
});

test("a real save settles it too, and work that came after it is named", () => {
  const { laptop } = machines();
  laptop.git("switch", "-qc", "feat");
  save(laptop, { "a.txt": "one\n" });
  laptop.clock = () => new Date(Date.now() + 3 * 3_600_000 + 60_000);
  holds(said(laptop), "3 hours ago, of branch \"feat\". The remote has it.", "Yes.", "last sync (3 hours ago)");
  laptop.write("a.txt", "two\n");
  holds(said(laptop), "Unsent here: 1 changed file.", "No.");
  follow(laptop);
  assert.is(answer(laptop).arrives, "yes");
});

test("doctor writes nothing, and needs no remote", () => {
  const { remote, laptop } = machines();
  save(laptop, { "a.txt": "one\n" });
  laptop.write("a.txt", "two\n");
  const before = snapshot(laptop.dir);
  assert.is(whileAway(remote, () => laptop.json("doctor")).outlook.last_save.sent, "all");
  assert.equal(snapshot(laptop.dir), before);
});

const HOSTS = {
  "did not take the last push": "case $1 in refs/majordomus/*) exit 1; esac",
  "refused autosaves": "case $1 in refs/majordomus/saves/*) exit 1; esac",
  "refused code": "case $1 in refs/majordomus/work/*) exit 1; esac",
};

const FINDERS = {
  "a check": (laptop) => assert.is(laptop.run("sync --check").status, 10),
  "a save": (laptop) => {
    laptop.write("a.txt", "one\n");
    round(laptop);
  },
};

for (const [words, script] of Object.entries(HOSTS)) {
  for (const [finder, find] of Object.entries(FINDERS)) {
    test(`a host that ${words} is found by ${finder}, and cleared once it relents`, () => {
      const { remote, laptop } = machines();
      writeScript(remote.path("hooks/update"), script);
      find(laptop);
      laptop.run("sync");
      assert.is(answer(laptop).arrives, "no");
      assert.match(answer(laptop).reason, words);
      writeScript(remote.path("hooks/update"), "");
      for (let tries = 0; tries < 2 && answer(laptop).command; tries++) follow(laptop);
      assert.is(answer(laptop).arrives, "yes", said(laptop));
    });
  }
}

test("a host that takes a ref and never shows it counts as refusing", () => {
  const { remote, laptop } = machines();
  remote.git("config", "uploadpack.hideRefs", "refs/majordomus/work");
  assert.equal(laptop.json("sync --check", { status: 10 }).takes, { records: true, saves: true, code: false });
});

test("on a host that takes only branches, a checked store branch goes on to take handovers", () => {
  const { remote, laptop } = machines();
  writeScript(remote.path("hooks/update"), "case $1 in refs/majordomus/*) exit 1; esac");
  paste(laptop, laptop.run("sync --check").stdout, /git config majordomus.ref \S+/);
  holds(laptop.run("sync --check").stdout, "It takes handovers.\nIt refuses autosaves and code.");
  assert.is(laptop.json("leave", { input: body() }).sent, true);
});

test("a remote that is away, and none at all", () => {
  const { remote, laptop } = machines();
  laptop.json("sync --check");
  whileAway(remote, () => laptop.run("leave", { input: body() }));
  holds(said(laptop), "The remote does not have it.", "No. \"origin\" could not be reached");
  follow(laptop);
  assert.is(answer(laptop).arrives, "yes");
  laptop.git("remote", "remove", "origin");
  holds(answer(laptop).reason, "no remote");
});

test("a file that stayed for its secret is the answer, and the secret is not repeated", () => {
  const { laptop } = machines();
  const token = `ghp_${"Ab1".repeat(12)}`;
  save(laptop, { "a.txt": "one\n", "fixture.txt": `${token}\n` });
  holds(said(laptop), "not all its code", "No. This could not be sent, and is only on this machine: \"fixture.txt\"");
  lacks(said(laptop), token);
});

test("from a fresh clone to a device that has paired back", () => {
  const world = new World();
  const [laptop, desk] = ["laptop", "desk"].map((name) => world.clone(name));
  holds(said(laptop), "No. Hands-off is off", "None is paired");
  for (const [label, machine] of Object.entries({ laptop, desk })) {
    machine.json(`setup --hands-off --provider codex --label ${label}`);
  }
  holds(answer(laptop).reason, "No device is paired");
  laptop.json(["pair", desk.json("pair").code]);
  holds(said(laptop), "\"desk\": never heard from.");
  save(desk, { "a.txt": "one\n" });
  follow(laptop);
  holds(answer(laptop).reason, "had not paired back");
  paste(desk, said(laptop), /majordomus pair mj1.*/);
  round(desk);
  follow(laptop);
  assert.equal(laptop.json("doctor").outlook.devices.map(({ paired_back }) => paired_back), [true]);
  holds(answer(laptop).reason, "hooks");
});

test("hands-off follows a remote that is renamed, and says how to choose another when it is removed", () => {
  const { remote, laptop, desk } = machines();
  laptop.json("setup --hands-off --provider claude-code");
  // Events from before `setup` say nothing of the hooks that it has installed.
  runSession(laptop, "after-setup");
  laptop.git("remote", "add", "public", `${remote.dir}-public`);
  laptop.git("remote", "rename", "origin", "github");
  save(laptop, { "a.txt": "one\n" });
  holds(said(laptop), "Yes. It goes by itself through \"github\"");
  desk.json("arrive --take");
  assert.is(desk.read("a.txt"), "one\n");

  laptop.git("remote", "remove", "github");
  assert.is(laptop.json("doctor", { status: 10 }).answer.arrives, "no");
  for (const command of ["doctor", "status --all"]) {
    holds(laptop.run(command).stdout, "git config majordomus.remote NAME");
  }
});

test("work that a restart left unsent is named by status --all, and sent by sync --all", () => {
  const { remote, laptop, desk } = machines();
  laptop.json("setup");
  const anywhere = laptop.at(laptop.home);
  whileAway(remote, () => {
    const agent = new Agent("claude-code", laptop, "offline");
    agent.send("start");
    laptop.write("a.txt", "on the train\n");
    agent.send("end");
    settled(laptop);
  });
  holds(anywhere.run("status --all").stdout, "Some work has not been sent from project", "sync --all");
  holds(anywhere.run("sync --all").stdout, "its unsent work saved");
  lacks(anywhere.run("status --all").stdout + said(laptop), "not been sent", "failed");
  desk.git("stash", "-qu");
  desk.git("switch", "-q", "main");
  desk.json("arrive --take");
  assert.is(desk.read("a.txt"), "on the train\n");
});

test.run();
