// Public vectors, where the reference material is there.
import { readdirSync, readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fromHex, toHex } from "../../src/core/crypto/hex.ts";
import { loadVerifier, publicKeyOf, sign } from "../../src/core/crypto/signatures.ts";
import { canonicalJson } from "../../src/core/record/format.ts";
import { sharedPath, withShared } from "../support/shared.ts";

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
}

test.run();
