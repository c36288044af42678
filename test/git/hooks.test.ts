import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { idsAt, leave, publish, STORE, writeScript } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

function withHook(text, folder = ".git/hooks") {
  const world = new World();
  const laptop = world.clone("laptop");
  writeScript(laptop.path(folder, "pre-push"), text);
  return { world, laptop };
}

test("a pre-push hook's refusal is shown, and majordomus.skipPushHook opts out", () => {
  const { world, laptop } = withHook("echo 'lint found 3 faults'; exit 1", ".husky");
  laptop.git("config", "core.hooksPath", ".husky");
  const hook = laptop.read(".husky/pre-push");
  const { sync } = leave(laptop, [], { status: 10 });
  assert.equal([sync.action, idsAt(world.remote)], ["rejected", []]);
  assert.match(sync.detail, /lint found 3 faults.*majordomus\.skipPushHook/s);
  laptop.git("config", "majordomus.skipPushHook", "true");
  assert.is(laptop.json("continuity sync").published, 1);
  assert.is(laptop.read(".husky/pre-push"), hook);
});

test("a slow hook is waited for, and has the user's variables and a git that can fetch", () => {
  const { laptop } = withHook(`sleep 2; git ls-remote origin >/dev/null && echo "$GIT_TEAM $MAJORDOMUS_PUSHING" >seen`);
  assert.is(leave(laptop, [], { env: { GIT_TEAM: "billing" } }).sync.published, 1);
  assert.is(laptop.read("seen"), `billing ${STORE}\n`);
});

test("a hook that stays silent past majordomus.timeout leaves the record pending", () => {
  const { world, laptop } = withHook("sleep 600");
  publish(laptop);
  laptop.git("config", "majordomus.timeout", "2");
  const { action, detail, store } = laptop.json("continuity sync", { status: 10 });
  assert.equal([action, store.records, idsAt(world.remote)], ["unreachable", 1, []]);
  assert.match(detail, "majordomus.timeout");
});

test("commit hooks are not run, and our own pre-push hook lets records pass", () => {
  const laptop = new World().clone("laptop");
  for (const name of ["pre-commit", "commit-msg", "post-commit"]) {
    writeScript(laptop.path(".git/hooks", name), "touch ran; exit 1");
  }
  assert.ok(laptop.json("init --pre-push").pre_push.installed);
  laptop.json(["start", "Round VAT", "--scope", "src"]);
  assert.is(leave(laptop).sync.published, 1);
  assert.not.ok(existsSync(laptop.path("ran")));
});

test.run();
