// `status --all` and `sync --all` among clones that fail, hang, move or are damaged.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { servedOperations } from "../../src/surfaces/exposure.ts";
import { STATE } from "../support/episodes.ts";
import { allStatus, allText, begin, cloneBeside, enlist, listed } from "../support/overview.ts";
import { assertUnseen, devices, paste, whileAway } from "../support/private.ts";
import { ROOT } from "../support/shared.ts";
import { World } from "../support/world.ts";

const syncAll = (machine, status = 0) => machine.json("sync --all", { cwd: machine.home, status });
const inDays = (days) => ({ now: new Date(Date.now() + days * 86_400_000) });

test("with nothing set up, both say what to run", () => {
  const machine = new World().machine("laptop");
  for (const command of ["status --all", "sync --all", "--repo . status --all"]) {
    const { status, stdout } = machine.run(command, { ownProcess: true });
    assert.equal([status, /Run majordomus setup/.test(stdout)], [0, true], command);
  }
});

test("the list needs no remote and says how old it is, and sync --all refreshes it", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  assert.match(allText(enlist(laptop)), "Never synced, so it is not known what other machines have: project.");
  laptop.json("sync", inDays(-3));
  begin(desktop, "vat", "leave");
  whileAway(world.remote, () => assert.match(allText(laptop), /^No unfinished work.*\n.*last sync, 3 days ago\./));
  paste(laptop, allText(laptop), /majordomus sync --all/);
  assert.equal(listed(laptop), ["vat"]);
});

test("sync --all goes on past a remote that is away, one that is silent and damaged state, and names them", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  begin(desktop, "vat", "leave");
  const other = new World();
  const [away, silent, damaged] = ["away", "silent", "damaged"].map((name) => cloneBeside(laptop, other, name));
  enlist(laptop);
  away.git("remote", "set-url", "origin", join(laptop.home, "nowhere"));
  silent.git("config", "remote.origin.uploadpack", "sleep 600 #");
  silent.git("config", "majordomus.timeout", "1");
  damaged.write(`${STATE}/continuity.json`, "{");

  const failed = syncAll(laptop, 10).repositories.filter(({ outcome }) => outcome !== "synced");
  assert.equal(failed.map(({ folder }) => folder), [away.dir, damaged.dir, silent.dir]);
  assert.equal(listed(laptop), ["vat"]);
  const text = allText(laptop);
  assert.match(text, /Syncs are failing in away .*silent/);
  assert.match(text, `${damaged.dir} could not be read in full: ${STATE}/continuity.json is damaged`);
});

test("a sync that does not end is stopped, with a command to run it alone", () => {
  const [, laptop] = devices(0, "laptop");
  laptop.git("config", "remote.origin.uploadpack", "while echo >&2; do sleep 0.2; done #");
  const env = { NODE_OPTIONS: `--import=${join(ROOT, "test/overview/impatient.js")}` };
  const { status, stdout } = enlist(laptop).run("sync --all", { env });
  assert.equal([status, /is not synced\. It had not ended/.test(stdout)], [10, true], stdout);
  laptop.git("config", "--unset", "remote.origin.uploadpack");
  assert.match(paste(laptop, stdout, /cd .*/), "Synced with origin");
});

test("sync --all sends what a plain sync would, and no handover that is only saved or held back", () => {
  const [world, laptop] = devices(2, "laptop", "desktop");
  begin(enlist(laptop), "heldback");
  laptop.json("continuity publish");
  laptop.git("config", "majordomus.private", "true");
  begin(laptop, "due");
  laptop.json("continuity publish");
  begin(laptop, "onlysaved");
  const [{ published, diagnostics }] = syncAll(laptop).repositories;
  assert.equal([published, diagnostics.length > 0], [1, true]);
  assertUnseen(world.remote, "heldback", "onlysaved");
  assert.is(laptop.json("sync").published, 0);
});

test("a clone that is gone is named for a few days, stops nothing, and counts again when it is back", () => {
  const [, laptop] = devices(0, "laptop");
  begin(enlist(laptop), "vat");
  const gone = cloneBeside(laptop, new World(), "on-a-disk");
  begin(gone, "essay");
  renameSync(gone.dir, `${gone.dir}.away`);
  assert.match(allText(laptop), `Not found: ${gone.dir}.`);
  assert.equal([listed(laptop), syncAll(laptop).missing.map(({ folder }) => folder)], [["vat"], [gone.dir]]);
  assert.equal(allStatus(laptop, inDays(4)).missing, []);
  renameSync(`${gone.dir}.away`, gone.dir);
  assert.equal(listed(laptop), ["essay", "vat"]);
});

test("no agent's tool and no route reaches other repositories", async () => {
  const served = await servedOperations();
  assert.ok(served.some(({ command }) => command === "status"));
  assert.equal(served.filter(({ command }) => command.endsWith("--all")), []);
  for (const name of ["status", "sync"]) {
    assert.not("all" in served.find(({ command }) => command === name).input.entries);
  }
});

test.run();
