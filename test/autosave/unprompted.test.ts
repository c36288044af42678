// What the real watcher does with no hook to prompt it.
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds } from "../support/episodes.ts";
import { ROOT } from "../support/shared.ts";
import { answered, waitUntil, watcherPid } from "../support/watcher.ts";
import { body } from "../support/world.ts";
import { complaints, ends, onRemote, reachesRemote, watched } from "./watched.ts";

test("a person's edit goes, and so does a second edit of the same file, while git's index is locked", () => {
  const { world, laptop } = watched();
  laptop.git("config", "majordomus.autoCarry", "true");
  laptop.write(".git/index.lock", "");
  for (const text of ["one", "two"]) reachesRemote(world, () => laptop.write("README.md", text));
  assert.is(laptop.read(".git/index.lock"), "");
});

test("a commit goes from a branch that the agent left again between two looks", () => {
  const { world, laptop, agent } = watched();
  laptop.git("switch", "-qc", "hotfix");
  laptop.json("handover", { input: body() });
  answered(laptop);
  laptop.git("switch", "-q", "main");
  agent.send("stop");
  answered(laptop);
  reachesRemote(world, () => {
    laptop.git("switch", "-q", "hotfix");
    laptop.commit({ "fix.txt": "1" });
    agent.send("tool");
    laptop.git("switch", "-q", "main");
  });
});

test("a session that ends offline is sent when the remote is back, and only then does the watcher end", () => {
  const { world, laptop, agent } = watched();
  const [pid, away] = [watcherPid(laptop), `${world.remote.dir}.away`];
  renameSync(world.remote.dir, away);
  laptop.write("one.txt", "1");
  agent.send("end");
  answered(laptop);
  holds(complaints(laptop), "last round failed", "unreachable", "It keeps trying");
  renameSync(away, world.remote.dir);
  ends(pid);
  assert.equal([onRemote(world) !== "", complaints(laptop)], [true, ""]);
});

test("a round that hangs is cut short, and a new watcher sends the work", () => {
  const { world, laptop, agent } = watched({ NODE_OPTIONS: `--import=${join(ROOT, "test/autosave/impatient.js")}` });
  const [pid, gate] = [watcherPid(laptop), join(laptop.home, "gate")];
  writeFileSync(gate, "");
  laptop.git("config", "remote.origin.uploadpack", `while test -e ${gate}; do sleep 0.1; done; git-upload-pack`);
  laptop.write("one.txt", "1");
  agent.send("stop");
  ends(pid);
  holds(complaints(laptop), "took too long");
  reachesRemote(world, () => rmSync(gate));
  waitUntil(() => complaints(laptop) === "");
});

test.run();
