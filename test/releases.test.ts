// What each release stored still opens.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { worktree } from "./branches/work.ts";
import { envelopes, holds, hook, hookLine, lacks, ledger, names } from "./support/episodes.ts";
import { held, STORE, storedRecord, tamper } from "./support/journey.ts";
import { assertUnseen } from "./support/private.ts";
import { ROOT } from "./support/shared.ts";
import { body, World } from "./support/world.ts";

/** A remote's history, and the second of two devices in mid-session. Its key's seed is the hash of its label. */
const FIRST = JSON.parse(readFileSync(join(ROOT, "test/fixtures/first-release.json"), "utf8"));

function restored() {
  const world = new World();
  world.remote.exec(["git", "fast-import", "--quiet", "--force"], { input: FIRST.history });
  const desktop = world.clone("desktop");
  desktop.git("fetch", "-q", "origin", `${STORE}:${STORE}`);
  for (const [path, text] of Object.entries(FIRST.files)) {
    desktop.write(path, text.replaceAll("<checkout>", desktop.dir));
  }
  const seed = createHash("sha256").update("desktop").digest("hex");
  desktop.write("../home/.local/state/majordomus/node.json", FIRST.key_file.replace("<seed>", seed));
  desktop.write(".ai/repo/policy.yaml", "session:\n  freshness:\n    stale_minutes: 99999999\n");
  return { world, desktop };
}

test("the first release's store, state, trust list, key and export open whole", () => {
  const { world, desktop } = restored();
  desktop.json("doctor");
  const parts = [
    "signer trusted",
    "> Write its tests.",
    "Which encoding?",
    "Half of the tests",
    "Whole cents",
    "Stream rows",
  ];
  holds(desktop.run("context").stdout, ...parts, "> notes.txt");
  const { position } = desktop.json("continuity status");
  desktop.commit({ "src/a.ts": "1" });
  hook(desktop, "end", "s1");
  const { record } = desktop.json("leave").publish;
  assert.equal([record.parent, record.device.label], [position.record, "desktop"]);
  const { handover, decisions } = storedRecord(desktop, record.id);
  holds(handover.body, "had it:\nThe parser is done.");
  lacks(handover.body, "> ");
  const questions = decisions.filter(({ text }) => text.startsWith("Questions:"));
  assert.equal([decisions.length - questions.length, questions.length], [2, 1]);
  assert.ok(world.remote.json("continuity verify --strict").ok);
  assert.is(world.clone("third").json("continuity import", { input: FIRST.export }).imported, 1);
});

/**
 * A remote, and the first of two paired devices: private work with carried code on `vat`, more from a worktree that was
 * removed, and a record in clear that was never sent. Each key's seed is the hash of its label.
 */
const SECOND = JSON.parse(readFileSync(join(ROOT, "test/fixtures/second-release.json"), "utf8"));

function restoredSecond() {
  const world = new World();
  const laptop = world.machine("laptop");
  laptop.git("init", "-q");
  laptop.exec(["git", "index-pack", "--stdin"], { input: Buffer.from(SECOND.pack, "base64") });
  for (const [path, text] of Object.entries(SECOND.files)) {
    laptop.write(`../${path}`, text.replaceAll("<root>", world.root));
  }
  laptop.git("reset", "-q");
  laptop.git("push", "-qf", world.remote.dir, ...Object.entries(SECOND.remote_refs).map(([ref, id]) => `${id}:${ref}`));
  const desktop = world.clone("desktop");
  for (const [label, machine] of Object.entries({ laptop, desktop })) {
    const file = SECOND.key_file.replace("<seed>", createHash("sha256").update(label).digest("hex"));
    machine.write("../home/.local/state/majordomus/node.json", file.replace("laptop", label));
  }
  desktop.json(["pair", laptop.json("pair").code]);
  laptop.write(".git/info/exclude", `${laptop.read(".git/info/exclude")}.ai/repo\n`);
  laptop.write(".ai/repo/policy.yaml", "session:\n  freshness:\n    stale_minutes: 99999999\n");
  return { world, laptop, desktop };
}

test("the second release's pairs, private records, code, settings and removed worktree open whole", () => {
  const { world, laptop, desktop } = restoredSecond();
  const { vat, hotfix, unsent } = SECOND.records;
  laptop.json("doctor");
  holds(laptop.run("context").stdout, "> Cover credit notes.", "Whole cents", "Which rate?");
  assert.equal(laptop.json("status").held_back.map(({ record, why }) => [record, why]), [[unsent, "private"]]);

  const { plan } = desktop.json(`arrive --take --record ${vat}`);
  assert.equal(
    [plan.record.branch, plan.next_action, desktop.read("rates.txt")],
    ["vat", "Cover credit notes.", "uncommitted\n"],
  );
  desktop.write("rates.txt", "further\n");
  desktop.json("leave --carry", { input: body("Further.") });
  laptop.json("sync");
  assertUnseen(world.remote, "Typed on the train");
  const mirror = laptop.at(join(laptop.home, "mirror.git"));
  laptop.git("init", "-q", "--bare", mirror.dir);
  laptop.git("push", "-q", mirror.dir, "refs/majordomus/held/*:refs/majordomus/held/*");
  assertUnseen(mirror, "the hotfix", "uncommitted");

  laptop.git("gc", "-q", "--prune=now");
  assert.is(laptop.json("arrive --take").code.backups.length, 1);
  const { code, private_because } = laptop.json("leave", { input: body("Back.") }).publish;
  assert.equal([code.stayed, private_because], [[{ path: "scratch.txt", why: "excluded" }], "setting"]);

  laptop.git("stash", "-q", "-u");
  laptop.git("switch", "-q", "hotfix");
  holds(laptop.run("context").stdout, "> Finish the patch.");
  laptop.json(`arrive --take --record ${hotfix}`);
  assert.is(laptop.read("patch.txt"), "the hotfix\n");
  assert.ok(world.remote.json("continuity verify --strict").ok);
});

test("a record that the second release left unsent goes with the next sync, where the clone is not private", () => {
  const { world, laptop } = restoredSecond();
  const { plain, unsent } = SECOND.records;
  const kept = [plain, unsent].map((id) => `records/${id}.json`);
  const others = held(laptop).map((id) => `records/${id}.json`).filter((path) => !kept.includes(path));
  for (const machine of [laptop, world.remote]) tamper(machine, others.map((path) => [path, null]));
  for (const path of [".git/majordomus/private", ".git/majordomus/branches", ".ai/local"]) {
    rmSync(laptop.path(path), { recursive: true });
  }
  laptop.git("config", "--remove-section", "majordomus-continuity");
  assert.is(laptop.json("sync").published, 1);
  assert.equal(held(world.remote), [plain, unsent].sort());
});

/** A clone with work in three checkouts: the main one, `vat` in mid-session, and `probe` with a detached HEAD. */
const WORKTREES = JSON.parse(readFileSync(join(ROOT, "test/fixtures/second-release-worktrees.json"), "utf8"));

function restoredWorktrees() {
  const main = new World().machine("laptop");
  main.git("init", "-q", "-b", "main");
  main.exec(["git", "fast-import", "--quiet"], { input: WORKTREES.history });
  main.git("reset", "-q", "--hard");
  const [vat, probe] = [worktree(main, "vat", "vat"), worktree(main, "probe", "--detach")];
  for (const [path, text] of Object.entries(WORKTREES.files)) {
    main.write(`../${path}`, text.replaceAll("<root>", main.path("..")));
    utimesSync(main.path("..", path), new Date(WORKTREES.last_note_at), new Date(WORKTREES.last_note_at));
  }
  const seed = createHash("sha256").update("laptop").digest("hex");
  main.write("../home/.local/state/majordomus/node.json", SECOND.key_file.replace("<seed>", seed));
  const checkouts = { main, vat, probe };
  for (const checkout of Object.values(checkouts)) checkout.clock = () => new Date("2026-12-30T08:30:00Z");
  return checkouts;
}

for (const first of ["main", "vat", "probe"]) {
  test(`the state that the second release kept in each worktree opens whole, with ${first} opened first`, () => {
    const checkouts = restoredWorktrees();
    const { main, vat, probe } = checkouts;
    assert.is(checkouts[first].run("status").stderr, "");
    const own = {
      main: ["> Write its tests.", "> Importer", "Stream rows"],
      vat: ["> Cover credit notes.", "> Rounding", "Whole cents", "> Which rate?", "Half of the tests"],
      probe: ["> Try the older one.", "> Bisecting"],
    };
    for (const [name, checkout] of Object.entries(checkouts)) {
      const briefing = checkout.run("context").stdout;
      for (const [owner, parts] of Object.entries(own)) (owner === name ? holds : lacks)(briefing, ...parts);
      lacks(briefing, "Refunds too?");
    }
    assert.equal([main, vat, probe].map((checkout) => names(checkout, "handovers").length), [3, 0, 0]);
    assert.equal(["task.started", "decision.recorded"].map((event) => ledger(main, event).length), [3, 2]);

    // That release's hook for a rate limit names the event "turn".
    const input = JSON.stringify({ session_id: "s1", hook_event_name: "StopFailure", error: "rate_limit" });
    vat.run(hookLine("turn"), { input });
    const { record } = vat.json("continuity publish");
    assert.equal([record.parent, record.task], [WORKTREES.record, "Rounding"]);
    holds(storedRecord(main, record.id).handover.body, "Round totals");
    hook(vat, "end", "s1");
    assert.is(envelopes(main).length, 1);
  });
}

test.run();
