import { test } from "uvu";
import * as assert from "uvu/assert";
import { sharedPath, withShared } from "../support/shared.ts";
import { identityOf, manyFiles, writeStore } from "../support/stores.ts";
import { World } from "../support/world.ts";

function assertAdmitsAll(machine) {
  const { ok, records, backend } = machine.json("continuity verify --strict");
  assert.equal([ok, records, backend], [true, 10_000, "wasm"]);
  const { status, stdout } = machine.run("continuity status");
  assert.is(status, 0);
  assert.ok(stdout.split("\n").length < 30, "text output summarises");
}

test("a store of 10,000 records is admitted on the WASM path", () => {
  const machine = new World().clone("ci");
  writeStore(machine, manyFiles(identityOf(machine), { count: 10_000 }));
  assertAdmitsAll(machine);
});

withShared(test)("so is one from another writer of the format", () => {
  const machine = new World().machine("ci");
  const store = machine.at(machine.path("store"));
  machine.exec(["node", sharedPath("tools", "make-store.mjs"), store.dir, "10000"]);
  assertAdmitsAll(store);
});

test.run();
