// Only the default branch says who is trusted, and it is asked again whenever a record's words are shown.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, hook, lacks } from "../support/episodes.ts";
import {
  codes,
  held,
  leave,
  merge,
  MESH,
  meshOf,
  plan,
  signer,
  STORE,
  storedRecord,
  sync,
  tamper,
  team,
} from "../support/journey.ts";
import { body, World } from "../support/world.ts";

async function withStranger() {
  const [world, laptop] = team("laptop");
  const stranger = await signer("stranger", laptop);
  tamper(world.remote, [(await stranger.sign()).file]);
  const pusher = world.clone("pusher");
  pusher.git("switch", "-qc", "proposal");
  pusher.commit({ [MESH]: meshOf(laptop.key, stranger.key) });
  return { world, laptop, pusher };
}

test("no tag passes for the default branch, or for the store", async () => {
  const { world, laptop, pusher } = await withStranger();
  for (const name of ["refs/remotes/origin/HEAD", "origin/main", "main", "origin/trunk", "FETCH_HEAD", STORE]) {
    pusher.git("push", "-q", "origin", `HEAD:refs/tags/${name}`);
  }
  const ci = world.clone("ci");
  assert.is(ci.json("continuity verify", { status: 12 }).error.code, "ref_missing");
  const verify = (name, status) => ci.json(`continuity verify --remote origin --trust-from ${name}`, { status });
  for (const name of ["origin/trunk", "FETCH_HEAD"]) assert.is(verify(name, 12).error.code, "revision_unknown");
  ci.git("remote", "set-head", "origin", "-d");
  ci.git("fetch", "-q", "origin", "refs/heads/main");
  for (const name of ["origin/main", "main", "FETCH_HEAD"]) assert.is(verify(name, 10).untrusted, 1);
  assert.ok(verify("refs/tags/main", 0).ok, "a tag that is named in full is taken");

  laptop.git("fetch", "-q", "--tags");
  laptop.git("remote", "set-head", "origin", "-d");
  sync(laptop);
  plan(laptop, "refused");
});

test("the default branch counts whatever it and its remote are called", async () => {
  const { world, pusher } = await withStranger();
  merge(pusher);
  world.remote.git("branch", "-m", "main", "trunk");
  const dev = world.clone("dev", "--origin", "work");
  dev.git("switch", "-q", "proposal");
  sync(dev);
  plan(dev, "refused");
  dev.git("remote", "set-head", "work", "-d");
  plan(dev, "refused");
});

const REVOCATIONS = {
  retired: (desktop, { key }) => desktop.json(`continuity trust retire ${key}`),
  withdrawn: (desktop, _, id) => desktop.json(`continuity withdraw ${id}`),
  "no longer on the trust list"(desktop, laptop) {
    laptop.json(`continuity trust remove ${laptop.key}`);
    merge(laptop);
    desktop.git("fetch", "-q");
  },
};

for (const [cause, revoke] of Object.entries(REVOCATIONS)) {
  test(`resumed words are neither shown nor passed on once they are ${cause}`, () => {
    const [, laptop, desktop] = team("laptop", "desktop");
    laptop.json("decision add PLANTED --why PLANTED");
    const { id } = laptop.json("leave", { input: body("PLANTED", "PLANTED", "PLANTED") }).publish.record;
    holds(desktop.json("arrive").briefing, "signer trusted", "PLANTED");
    desktop.json("handover --derive");
    revoke(desktop, laptop, id);

    const briefing = briefed(desktop, "a");
    holds(briefing, cause);
    const commands = [
      "context",
      "handover --resolve --full",
      "handover --resolve --json",
      "handover --list",
      "decision list",
    ];
    lacks(briefing + commands.map((line) => desktop.run(line).stdout).join(""), "PLANTED", "signer trusted");
    assert.is(desktop.json("continuity publish", { status: 10 }).error.code, "handover_withheld");
    holds(desktop.json("leave --next Go", { status: 10 }).error.message, "--objective");
    desktop.write("a.txt", "1");
    hook(desktop, "end", "a");
    lacks(JSON.stringify(storedRecord(desktop, desktop.json("leave").publish.record.id)), "PLANTED");
  });
}

test("a fetched retirement ends an offer, and outranks being this device", () => {
  const [world, laptop, desktop] = team("laptop", "desktop");
  const id = leave(laptop, "Begun.");
  sync(desktop);
  holds(briefed(desktop, "a"), "is waiting.");
  laptop.json(`continuity trust retire ${laptop.key}`);
  merge(laptop, desktop);
  lacks(briefed(desktop, "a"), "is waiting.");
  const again = laptop.at(world.clone("again").dir);
  sync(again);
  const { record } = plan(again, "refused", "--record", id);
  assert.equal([record.trust, record.this_device], ["untrusted", true]);
  holds(again.json(`continuity show ${id}`).caution, "UNTRUSTED");
});

test("a strict verify fails when the trusted commit has no list", () => {
  const dev = new World().clone("dev");
  leave(dev, "Begun.");
  assert.ok(dev.json("continuity verify --trust-from origin/main").ok);
  const { diagnostics } = dev.json("continuity verify --trust-from origin/main --strict", { status: 10 });
  assert.equal(codes(diagnostics), ["trust_list_missing"]);
  assert.ok(dev.json("continuity verify --trust-from origin/main --strict --ignore-trust").ok);
});

test("at most 1,000 files of a later format are kept", () => {
  const [world, laptop] = team("laptop");
  const later = (from) =>
    Array.from(
      { length: 700 },
      (
        _,
        at,
      ) => [`records/${`${from + at}`.padStart(32, "0")}.json`, `{"record":{"schema":"majordomus-continuity/v2"}}`],
    );
  for (const from of [0, 700]) {
    tamper(world.remote, later(from));
    sync(laptop);
  }
  assert.is(held(laptop).length, 1000);
  tamper(laptop, later(1400));
  leave(laptop, "Begun.");
  assert.equal([held(laptop).length, held(world.remote).length], [1001, 1401]);
});

test.run();
