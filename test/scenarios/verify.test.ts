import { test } from "uvu";
import * as assert from "uvu/assert";
import { admissionCases } from "../support/admission-cases.ts";
import { codes, leave, merge, sync, tamper, team } from "../support/journey.ts";
import { identityOf, writeStore } from "../support/stores.ts";
import { World } from "../support/world.ts";

test("an absent ref is not green, unless that is allowed", () => {
  const a = new World().clone("laptop");
  for (const flags of ["", " --remote origin"]) {
    assert.is(a.json(`continuity verify${flags}`, { status: 12 }).error.code, "ref_missing");
    assert.equal(a.json(`continuity verify --allow-empty${flags}`).records, 0);
  }
  a.json("continuity verify --backend openssl", { status: 2 });
  a.json("continuity verify --trust-from nowhere --allow-empty", { status: 12 });
});

test("a bare repository and a shallow clone verify, once the identity is pinned", () => {
  const [world, a] = team("laptop");
  leave(a, "One.");
  assert.is(world.remote.json("continuity verify").records, 1);
  assert.match(
    world.clone("early", "--depth=1").json("continuity verify --remote origin", { status: 12 }).error.message,
    "init",
  );
  const { repository } = a.json("init");
  assert.equal([a.json("init").changed, a.json("continuity status").repository], [false, repository]);
  merge(a);
  const verified = world.clone("ci", "--depth=1").json("continuity verify --remote origin");
  assert.equal([verified.ok, verified.repository, verified.records, verified.backend], [true, repository, 1, "wasm"]);
  assert.is(a.json(`continuity verify --repository ${"f".repeat(32)}`, { status: 10 }).refused, 1);
});

test("a stray file warns, and fails only when strict", () => {
  const [, a] = team("laptop");
  leave(a, "One.");
  tamper(a, [["README", "hello"]]);
  const { refused, diagnostics } = a.json("continuity verify");
  assert.equal([refused, codes(diagnostics)], [0, ["stray_file"]]);
  a.json("continuity verify --strict", { status: 10 });
});

test("init before the first commit pins nothing, and says so", () => {
  const machine = new World().machine("new");
  machine.git("init", "-q");
  assert.match(machine.run("init").stdout, "nothing was pinned");
  assert.is(machine.json("continuity status", { status: 12 }).error.code, "repository_unknown");
  machine.commit();
  assert.match(machine.read(".ai/repo/continuity.yaml") + machine.json("init").repository, /^#[^]*[0-9a-f]{32}$/);
  assert.match(machine.read(".ai/repo/continuity.yaml"), /^repository: [0-9a-f]{32}$/m);
});

test("every admission case gets its verdict from verify, on both backends, and from sync", async () => {
  const world = new World();
  const a = world.clone("laptop");
  const cases = await admissionCases(identityOf(a));
  writeStore(world.remote, cases);
  const expected = Object.fromEntries(cases.filter(({ code }) => code).map(({ path, code }) => [path, code]));
  const byPath = ({ diagnostics }) =>
    Object.fromEntries(diagnostics.filter(({ path }) => path).map(({ path, code }) => [path, code]));
  for (const backend of ["wasm", "noble"]) {
    const verified = world.remote.json(["continuity", "verify", "--backend", backend], { status: 10 });
    assert.equal([verified.backend, byPath(verified)], [backend, expected]);
  }
  assert.equal(byPath(sync(a)), expected);
});

test.run();
