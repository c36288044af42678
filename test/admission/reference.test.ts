// Public vectors, and files from another writer of the format.
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fromHex, toHex } from "../../src/core/crypto/hex.ts";
import { publicKeyOf, sign } from "../../src/core/crypto/signing.ts";
import { loadVerifier } from "../../src/core/crypto/verifier.ts";
import { admit } from "../../src/core/record/admission.ts";
import { canonicalJson } from "../../src/core/record/canonical.ts";
import { admitFiles } from "../../src/host/admission/bulk.ts";
import { listFiles } from "../../src/host/admission/listing.ts";
import { Git } from "../../src/host/git/git.ts";
import { importShared, sharedPath, withShared } from "../support/shared.ts";
import { STORE, writeStore } from "../support/stores.ts";
import { World } from "../support/world.ts";

const vector = (...parts) => readFileSync(sharedPath("vectors", ...parts), "utf8");

function signatureVectors() {
  const authors = vector("ed25519-sign-input.txt").trim().split("\n").map((line) => {
    const [secret, pub, msg, signed] = line.split(":");
    return { priv: secret.slice(0, 64), pub, msg, sig: signed.slice(0, 128) };
  });
  return [...JSON.parse(vector("rfc8032-ed25519.json")), ...authors];
}

withShared(test)("canonical JSON is that of RFC 8785", () => {
  const names = readdirSync(sharedPath("vectors", "jcs", "input"));
  assert.ok(names.length > 0);
  for (const name of names) {
    assert.is(canonicalJson(JSON.parse(vector("jcs", "input", name))), vector("jcs", "output", name));
  }
});

withShared(test)("keys and signatures are those of the Ed25519 vectors", async () => {
  for (const { priv, pub, msg, sig } of signatureVectors()) {
    assert.is(toHex(await publicKeyOf(fromHex(priv))), pub);
    assert.is(toHex(await sign(fromHex(msg), fromHex(priv))), sig);
  }
});

for (const backend of ["wasm", "noble"]) {
  withShared(test)(`${backend} accepts each Ed25519 vector, and not for a longer message`, async () => {
    const verifier = await loadVerifier(backend);
    assert.is(verifier.backend, backend);
    for (const extra of ["", "00"]) {
      const batch = signatureVectors().map(({ pub, msg, sig }) => (
        { publicKey: fromHex(pub), signature: fromHex(sig), message: fromHex(msg + extra) }
      ));
      assert.equal(await verifier.verify(batch), batch.map(() => extra === ""));
    }
  });

  withShared(test)(`each admission case gets its verdict on ${backend}, alone and in a store`, async () => {
    const repository = "1".repeat(32);
    const { admissionCases } = await importShared("admission-cases.mjs");
    const cases = admissionCases(repository).map((each) => ({ ...each, bytes: Buffer.from(each.content) }));
    const machine = new World().clone("a");
    writeStore(machine, cases);
    const git = new Git(machine.dir, machine.env);
    const files = await listFiles(git, STORE);
    const bulk = await admitFiles(git, files, { repository, backend, detail: "links" });
    assert.is(bulk.backend, backend);
    assert.is(files.length, cases.length);
    for (const each of cases) {
      const { refusal } = await admit(each, { repository, backend });
      assert.is(refusal?.code ?? null, each.code, each.name);
      assert.equal(bulk.verdicts[files.findIndex(({ path }) => path === each.path)].refusal, refusal, each.name);
    }
  });
}

test.run();
