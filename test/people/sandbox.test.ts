// A cloud session or a container goes on with private work, given one value and a shallow clone.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, lacks } from "../support/episodes.ts";
import { codes, plan } from "../support/journey.ts";
import { handsOff, ownDevices, syncEach, words } from "../support/people.ts";
import { assertUnseen, devices } from "../support/private.ts";
import { save, start } from "../support/saves.ts";
import { World } from "../support/world.ts";

function session(world, name, value, ...flags) {
  const machine = world.clone(name, ...flags.length > 0 ? flags : ["--depth", "1"]);
  machine.env.MAJORDOMUS_DEVICE_KEY = value;
  return machine;
}

/** The laptop has left private work on a branch, in a repository whose history a shallow clone lacks. */
function withWork() {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  laptop.commit({ "a.txt": "a" });
  laptop.git("push", "-q");
  laptop.git("switch", "-qc", "vat");
  laptop.commit({ "vat.js": "one" });
  laptop.write("vat.js", "two");
  const { record } = laptop.json(["leave", "--private", "--carry", ...words("Round VAT")]).publish;
  const { device_key } = laptop.json("pair --sandbox cloud");
  return { world, laptop, desktop, record, value: device_key };
}

test("with the value alone, a depth-1 clone goes on with private work and hands it back to every device", () => {
  const { world, laptop, desktop, record, value } = withWork();
  const cloud = session(world, "cloud", ` "${value}"\n`);
  assert.is(cloud.json("arrive --take").plan.record.id, record.id);
  assert.is(cloud.read("vat.js"), "two");
  cloud.write("vat.js", "three");
  const { publish } = cloud.json(["leave", "--carry", ...words("Round VAT", "Credit notes.")]);
  assert.equal([publish.record.parent, publish.readers.length], [record.id, 3]);
  for (const machine of [laptop, desktop]) {
    holds(machine.json("arrive --take").briefing, "Credit notes.", "from device \"cloud\", signer trusted");
    assert.is(machine.read("vat.js"), "three");
  }
  assertUnseen(world.remote, "Round ", value);
  lacks(laptop.read("../home/.local/state/majordomus/people.json"), value);
  assert.is(
    laptop.json("leave", { input: `# Objective\nA\n# Current State\n${value}\n# Next Action\nB`, status: 10 }).error
      .code,
    "continuity.secret",
  );
});

test("sessions that share a value go on from each other, and their saves do not replace each other", () => {
  const { world, laptop, value } = withWork();
  const [first, second, third] = ["first", "second", "third"].map((name) => session(world, name, value));
  handsOff(first, second, laptop);
  first.json("arrive --take");
  const saved = save(first, { "vat.js": "three" });
  second.git("switch", "-qc", "docs");
  const other = save(second, { "notes.txt": "docs" });
  assert.equal(third.json("sync").resumable.map(({ id }) => id).sort(), [saved, other].sort());
  third.json(["arrive", "--take", "--record", saved]);
  assert.is(third.read("vat.js"), "three");
  assert.is(start(laptop).resumed, saved);
});

test("it counts in no other repository, and sends nothing to one that it cannot tell from its own", () => {
  const { laptop, value } = withWork();
  const other = new World();
  const there = laptop.at(other.clone("laptop").dir);
  there.commit();
  there.git("push", "-q");
  const shallow = session(other, "shallow", value);
  holds(shallow.json(["leave", ...words("Lost")], { status: 10 }).sync.detail, "was made for");
  assert.is(other.remote.git("for-each-ref", "refs/majordomus"), "");

  assert.equal(there.json(["leave", "--private", ...words("Another secret")]).publish.readers, ["laptop", "desktop"]);
  const full = session(other, "full", value, "--no-tags");
  lacks(full.run("arrive").stdout, "Another secret");
  const { record } = full.json(["leave", "--public", ...words("Trust me")]).publish;
  there.json("sync");
  assert.equal(codes(plan(there, "refused", "--record", record.id).blockers), ["origin_untrusted"]);
});

test("it cannot pair or remove, not even with its bare secret key", async () => {
  const { world, laptop, desktop, value } = withWork();
  const cloud = session(world, "cloud", value, "--no-tags");
  const thief = world.clone("thief").json("pair").code;
  for (const flags of [[thief], ["--remove", "desktop"], ["--sandbox", "more"], ["--teammate", "sam", thief]]) {
    assert.is(cloud.json(["pair", ...flags], { status: 10 }).error.code, "sandbox_cannot_pair");
  }
  const { readSandboxKey } = await import("../../src/core/sandbox-key.ts");
  cloud.env.MAJORDOMUS_DEVICE_KEY = (await readSandboxKey(value)).seed;
  for (const code of [laptop.code, desktop.code, thief]) cloud.json(["pair", code]);
  cloud.json("pair --remove desktop");
  syncEach(cloud, laptop);
  assert.equal(ownDevices(laptop), ["cloud", "desktop"]);
});

test("it encrypts before it has seen any private work, and makes no clone private by that", () => {
  const [world, laptop] = devices(2, "laptop", "desktop");
  const cloud = session(world, "cloud", laptop.json("pair --sandbox cloud").device_key);
  cloud.write("vat.js", "half");
  const { publish } = cloud.json(["leave", "--carry", ...words("Round VAT")]);
  assert.equal(publish.readers, ["cloud", "laptop", "desktop"]);
  assertUnseen(world.remote, "Round ");
  laptop.git("switch", "-qc", "other");
  assert.is(laptop.json(["leave", ...words("In the open")]).publish.readers, undefined);
  lacks(cloud.run("doctor").stdout + cloud.run("setup --provider claude-code").stdout, "majordomus pair");
});

test("once it is removed, it reads nothing new and its work is refused", () => {
  const { world, laptop, desktop, value } = withWork();
  desktop.json("sync");
  desktop.json("pair --remove cloud");
  desktop.json("sync");
  laptop.json(["leave", ...words("Later work")]);
  const cloud = session(world, "cloud", value);
  lacks(cloud.run("arrive --take").stdout, "Later work");
  const { record } = cloud.json(["leave", "--public", ...words("Trust me")]).publish;
  laptop.json("sync");
  plan(laptop, "refused", "--record", record.id);
});

test("a value that is cut short is refused, and not repeated", () => {
  const { world, value } = withWork();
  const { status, stderr } = session(world, "cloud", value.slice(0, -3)).run("arrive");
  assert.is(status, 13);
  holds(stderr, "the whole value");
  lacks(stderr, value.slice(9, 40));
});

test.run();
