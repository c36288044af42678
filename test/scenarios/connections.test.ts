// Each connection to a remote is a handshake over SSH, so a command makes as few as it can.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { twoMachines } from "../support/code.ts";
import { body } from "../support/world.ts";

function counted(...settings) {
  const { world, laptop, desktop } = twoMachines();
  const log = join(world.root, "connections");
  for (const machine of [laptop, desktop]) {
    machine.git("config", "remote.origin.uploadpack", `echo fetch >>${log}; git-upload-pack`);
    machine.git("config", "remote.origin.receivepack", `echo push >>${log}; git-receive-pack`);
    for (const setting of settings) machine.git("config", ...setting);
  }
  let handovers = 0;
  const makes = (expected, machine, line) => {
    rmSync(log, { force: true });
    const result = machine.json(line, line.startsWith("leave") ? { input: body(`Step ${++handovers}.`) } : {});
    assert.is(existsSync(log) ? readFileSync(log, "utf8").trim().replaceAll("\n", " ") : "", expected, line);
    return result;
  };
  return { world, laptop, desktop, makes };
}

const SETUPS = {
  "git's usual protocol": [],
  "git's first protocol": [["protocol.version", "0"]],
  "a store branch": [["majordomus.ref", "refs/heads/continuity"]],
};

for (const [name, settings] of Object.entries(SETUPS)) {
  test(`with ${name}, leave connects twice and an idle sync once, and news adds one`, () => {
    const { laptop, desktop, makes } = counted(...settings);
    assert.is(makes("fetch", laptop, "sync").action, "none");
    assert.is(makes("fetch push", laptop, "leave").sync.published, 1);
    assert.ok(makes("fetch fetch", desktop, "arrive").resumed);
    assert.is(makes("fetch", desktop, "sync").action, "none");
    makes("fetch push", desktop, "leave");
    assert.is(makes("fetch fetch push", laptop, "leave").sync.action, "exchanged");
  });
}

test("a pending push adds one, and so does taking code, even with commits that this clone lacks", () => {
  const { laptop, desktop, makes } = counted();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "pushed.txt": "1" });
  laptop.git("push", "-qu", "origin", "feature");
  laptop.commit({ "unpushed.txt": "2" });
  laptop.write("a.txt", "half an edit");
  assert.ok(makes("fetch push", laptop, "leave --carry").code_sent);
  assert.is(makes("fetch fetch fetch", desktop, "arrive --take").code.outcome, "taken");

  desktop.json("handover", { input: body("Taken up.") });
  makes("", desktop, "continuity publish");
  assert.is(makes("fetch push", desktop, "sync").published, 1);
  makes("", laptop, "status");
});

test("the one connection learns the remote's branches and brings none of them", () => {
  const { world, laptop, desktop, makes } = counted();
  const names = ["naïve/日本", "ends-in-a-dash-"];
  const commit = laptop.commit({ "theirs.txt": "1" });
  laptop.git("push", "-q", "origin", ...names.map((name) => `HEAD:refs/heads/${name}`));
  world.remote.git("symbolic-ref", "HEAD", `refs/heads/${names[0]}`);
  const refs = desktop.git("for-each-ref");
  makes("fetch", desktop, "sync");
  assert.is(desktop.git("for-each-ref"), refs);
  assert.is.not(desktop.exec(["git", "cat-file", "-e", commit]).status, 0);
  assert.is(desktop.read(".git/majordomus/remote-branches/origin"), `+${names[1]}\n+main\n+${names[0]}\n`);
  assert.is(desktop.read(".git/majordomus/cache/remote-heads/origin"), `${commit} ${names[0]}\n`);
});

test("a remote that speaks through a helper is listed and fetched from", () => {
  const { world, laptop, desktop } = twoMachines();
  // This helper offers only to list and to fetch.
  const helper = `#!/bin/sh
while read -r command ref; do case $command in
  capabilities) printf 'fetch\\n\\n';;
  list) git ls-remote --refs "$2" | tr '\\t' ' '; echo;;
  fetch) read -r _; echo "\${ref%% *}" | git --git-dir="$2" pack-objects -q --revs --stdout | git unpack-objects -q; echo;;
  *) exit;;
esac; done
`;
  desktop.at(desktop.home).write("bin/git-remote-plain", helper);
  desktop.exec(["chmod", "+x", join(desktop.home, "bin/git-remote-plain")]);
  desktop.env.PATH = `${desktop.home}/bin:${desktop.env.PATH}`;
  desktop.git("remote", "set-url", "origin", `plain::${world.remote.dir}`);
  assert.is(desktop.json("sync").action, "none");
  laptop.json("leave", { input: body() });
  assert.ok(desktop.json("arrive").resumed);
});

test.run();
