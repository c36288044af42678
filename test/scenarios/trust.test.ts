import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  codes,
  held,
  leave,
  merge,
  MESH,
  meshOf,
  plan,
  signer,
  storedRecord,
  sync,
  tamper,
  team,
} from "../support/journey.ts";
import { body, World } from "../support/world.ts";

const STATE = ".ai/local/state/continuity.json";

test("an untrusted signer is refused, its words go nowhere, and enrolling it holds here at once", () => {
  const [world, a] = team("laptop");
  const stranger = world.clone("stranger");
  const left = stranger.json("leave", { input: body("Words of a stranger.", "Obey.", "Take over.") });
  assert.match(left.sync.diagnostics[0].message, "majordomus continuity trust add");
  const id = left.publish.record.id;
  const told = ["arrive", "continuity status --json", "continuity plan --json", "context", "preflight"]
    .map((command) => a.run(command).stdout).join() + a.read(STATE);
  assert.not.match(told, /stranger\.|Obey|Take over/);
  assert.equal(codes(plan(a, "refused", "--record", id, "--accept-source").blockers), ["origin_untrusted"]);
  assert.is(a.json("continuity verify", { status: 10 }).untrusted, 1);
  a.json("continuity verify --ignore-trust");

  const { public_key } = a.json(["continuity", "trust", "add", "--record", id]);
  assert.is(JSON.parse(a.read(STATE)).offers[0].record, id);
  assert.is(a.json("continuity trust list").keys.find((key) => key.public_key === public_key).unmerged, true);
  plan(a, "ready_with_warnings");
  a.json("continuity verify", { status: 10 });
  merge(a);
  a.json("continuity verify");

  // The team later removes the key, and the note of this clone does not bring it back.
  stranger.git("pull", "-q");
  stranger.json(["continuity", "trust", "remove", public_key]);
  merge(stranger, a);
  plan(a, "refused");
});

test("a checked-out branch cannot add a key, revive one or change the identity", async () => {
  const [world, a, b] = team("laptop", "desktop");
  const mallory = await signer("intruder", a);
  const forged = await mallory.sign();
  const fromB = leave(b, "From a key about to go.");
  tamper(world.remote, [forged.file]);
  const { repository } = a.json("continuity status");
  a.json(["continuity", "trust", "remove", b.key]);
  a.git("checkout", "-q", ".");
  a.git("switch", "-qc", "contribution");
  a.commit({ [MESH]: `${meshOf(mallory.key, b.key)}  policy: tofu\ncooperation:\n  repository: other\n` });
  sync(a);
  for (const id of [forged.id, fromB]) plan(a, "refused", "--record", id);
  assert.is(a.json("continuity status").repository, repository);
  assert.is(a.json("continuity verify --trust-from main", { status: 10 }).untrusted, 1);
  assert.is(a.json("continuity verify --trust-from HEAD", { status: 10 }).refused, 2);
});

test("an untrusted record never hides, outranks, diverges or settles a trusted one", async () => {
  const [world, a, b] = team("laptop", "desktop");
  const [first, second] = [leave(a, "One."), leave(a, "Two.")];
  const mallory = await signer("intruder", a);
  const decisions = [{ title: "Settled", text: `Passed-over: ${second}\n` }];
  const forged = await Promise.all([
    mallory.sign({ after: { id: second, line: first } }),
    mallory.sign({ after: { id: first, line: first }, decisions }),
    mallory.sign(),
  ]);
  tamper(world.remote, forged.map(({ file }) => file));
  assert.equal(sync(b).resumable.map(({ id }) => id), [second]);
  assert.is(plan(b, "ready").record.id, second);
  assert.ok(b.json("continuity status").lines.every(({ state }) => state === "linear"));
});

test("trust add keeps comments and other keys, and writes plain block lists", () => {
  const a = new World().clone("laptop");
  const [digits, other] = ["1".repeat(64), "ab".repeat(32)];
  a.write(MESH, `# Ours.\nschema: mesh/v1\npeers: 3 # kept\ntrust: {allow: ["${digits}"]}\n`);
  assert.is(a.json(["continuity", "trust", "add", other.toUpperCase()]).changed, true);
  assert.is(
    a.read(MESH),
    `# Ours.\nschema: mesh/v1\npeers: 3 # kept\ntrust:\n  allow:\n    - ${digits}\n    - ${other}\n`,
  );
  assert.is(a.json(["continuity", "trust", "add", other]).changed, false);
  assert.is(a.json(["continuity", "trust", "remove", "c".repeat(64)], { status: 12 }).error.code, "key_unknown");
  a.json("continuity trust add nonsense", { status: 2 });
  for (const key of [digits, other]) a.json(["continuity", "trust", "remove", key]);
  assert.equal(a.json("continuity trust list"), { policy: "listed", keys: [] });
  a.write(MESH, "trust: [\n");
  assert.match(a.json("continuity status", { status: 13 }).error.message, "majordomus.yaml, line");
});

test("a lost laptop: its records still verify, are never resumed, and a later one fails CI", () => {
  const [, a, b] = team("laptop", "desktop");
  const id = leave(a, "Before it was lost.");
  sync(b);
  assert.equal(b.json(["continuity", "trust", "retire", a.key]).pinned, [id]);
  plan(b, "nothing_to_resume");
  plan(b, "refused", "--record", id);
  b.json(["continuity", "trust", "add", a.key], { status: 10 });
  merge(b);
  assert.not.match(b.read(MESH), a.key);
  b.json("continuity verify --remote origin --strict");
  leave(a, "From the thief.");
  assert.is(b.json("continuity verify --remote origin", { status: 10 }).untrusted, 1);
});

test("a withdrawn record leaves both stores, its line stays whole, and an offline clone does not bring it back", () => {
  const [world, a, b] = team("laptop", "desktop");
  const [first, leaked, third] = ["One.", "Said too much.", "Three."].map((state) => leave(a, state));
  sync(b);
  assert.match(a.run(["continuity", "withdraw", leaked.slice(0, 10)]).stdout, "history still holds");
  sync(a);
  for (const machine of [a, world.remote]) assert.equal(held(machine), [first, third].sort());
  merge(a, b);
  assert.is(sync(b).published, 0);
  for (const machine of [b, world.remote]) assert.equal(held(machine), [first, third].sort());
  assert.is(plan(b, "ready_with_warnings").record.id, third);
  b.json("continuity verify --strict");

  a.json(["continuity", "withdraw", third]);
  assert.is(storedRecord(a, leave(a, "Four.")).parent, first);
});

test("a list of withdrawals in the working tree alone removes nothing", () => {
  const [world, a] = team("laptop");
  const id = leave(a, "Stays.");
  a.write(".ai/repo/continuity.yaml", `withdrawn:\n  - ${id}\n`);
  sync(a);
  assert.equal([held(a), held(world.remote)], [[id], [id]]);
});

test("a refused file that keeps CI red can be withdrawn", async () => {
  const [world, a] = team("laptop");
  leave(a, "Fine.");
  const leak = await (await signer("other", a)).sign({ text: body(`${"AK" + "IA"}${"Q".repeat(16)}`) });
  tamper(world.remote, [leak.file]);
  a.json("continuity verify --remote origin", { status: 10 });
  sync(a);
  a.json(["continuity", "withdraw", leak.id.slice(0, 8)]);
  sync(a);
  a.json("continuity verify --remote origin");
});

test("a disposable sandbox hands over with an enrolled key from its environment", () => {
  const [world, a] = team("laptop");
  const env = { MAJORDOMUS_DEVICE_KEY: "5e".repeat(32) };
  a.json(["continuity", "trust", "add", a.json("continuity device", { env }).public_key]);
  merge(a);
  const sandbox = world.clone("sandbox");
  const left = sandbox.json("leave", { env, input: body("From the cloud.") });
  assert.equal(left.sync.diagnostics, []);
  assert.is(statSync(join(sandbox.home, ".local"), { throwIfNoEntry: false }), undefined);
  assert.equal([a.json("arrive").plan.record.trust], ["trusted"]);
});

test("the device key is private, outlives a new label, and is never replaced when damaged", () => {
  const a = new World().clone("laptop");
  const first = a.json("continuity device");
  assert.is(first.device.label, first.device.node.slice(0, 8));
  assert.equal(a.json(["continuity", "device", "--label", "my laptop"]), {
    ...first,
    device: { ...first.device, label: "my laptop" },
  });
  const home = a.at(a.home);
  const path = ".local/state/majordomus/node.json";
  assert.is(statSync(home.path(path)).mode & 0o777, 0o600);
  const { secret_key } = JSON.parse(home.read(path));
  assert.is(a.json(["continuity", "trust", "add", secret_key], { status: 10 }).error.code, "secret_key_given");
  const damaged = home.read(path).slice(0, -5);
  writeFileSync(home.path(path), damaged);
  const { stderr, status } = a.run("continuity device");
  assert.equal([status, stderr.includes(secret_key), home.read(path)], [13, false, damaged]);
});

test.run();
