import { test } from "uvu";
import * as assert from "uvu/assert";
import { admit } from "../../src/core/record/admission.ts";
import { admitFiles } from "../../src/host/admission/bulk.ts";
import { listFiles } from "../../src/host/admission/listing.ts";
import { Git } from "../../src/host/git/git.ts";
import { admissionCases } from "../support/admission-cases.ts";
import { STORE, writeStore } from "../support/stores.ts";
import { World } from "../support/world.ts";

const repository = "1".repeat(32);
const cases = await admissionCases(repository);
const machine = new World().clone("a");
writeStore(machine, cases);

for (const backend of ["wasm", "noble"]) {
  test(`each admission case gets its verdict on ${backend}, alone and in a store`, async () => {
    const git = new Git(machine.dir, machine.env);
    const files = await listFiles(git, STORE);
    const bulk = await admitFiles(git, files, { repository, backend, detail: "links" });
    assert.is(bulk.backend, backend);
    assert.is(files.length, cases.length);
    for (const each of cases) {
      const { refusal } = await admit(each, { repository, backend });
      assert.is(refusal?.code ?? null, each.code, each.name);
      assert.equal(bulk.verdicts[files.findIndex(({ path }) => path === each.path)].refusal, refusal, each.name);
      if (!refusal) continue;
      const severity = each.code === "continuity.stray_file" ? "warning" : "error";
      assert.equal([refusal.path, refusal.severity], [each.path, severity], each.name);
    }
  });
}

test.run();
