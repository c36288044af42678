// Two devices with no server between them, as the git page describes.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds } from "../support/episodes.ts";
import { held, leave, sync } from "../support/journey.ts";
import { World } from "../support/world.ts";

test("another device's checkout serves as a remote in both directions, and only its store changes", () => {
  const world = new World();
  const [laptop, desktop] = ["laptop", "desktop"].map((name) => world.clone(name));
  laptop.json(["pair", desktop.json("pair").code]);
  desktop.json(["pair", laptop.json("pair").code]);
  laptop.git("remote", "remove", "origin");
  desktop.git("remote", "add", "laptop", `file://${laptop.dir}`);
  laptop.write("draft.txt", "not committed");
  const checkout = () => [laptop.git("for-each-ref", "refs/heads"), laptop.git("status", "--porcelain")];
  const before = checkout();

  const first = leave(laptop, "Left on the laptop.");
  holds(desktop.json("arrive --remote laptop").briefing, "Left on the laptop.", "signer trusted");
  const second = leave(desktop, "Sent straight back.", "--remote", "laptop");
  holds(laptop.json("arrive").briefing, "Sent straight back.", "signer trusted");
  assert.equal(checkout(), before);
  assert.is(world.remote.git("for-each-ref", "refs/majordomus"), "");

  desktop.git("config", "majordomus.remote", "laptop");
  const third = leave(laptop, "And again.");
  assert.is(sync(desktop).remote, "laptop");
  assert.equal(held(desktop), [first, second, third].sort());
});

test.run();
