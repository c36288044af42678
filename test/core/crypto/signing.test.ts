// Ed25519 is deterministic, so the runtime's own implementation gives the expected bytes for any seed and message.
import { Buffer } from "node:buffer";
import { sign as signNatively } from "node:crypto";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { loadVerifier, publicKeyOf, sign } from "../../../src/core/crypto/signatures.ts";
import { signerNamed } from "../../support/stores.ts";

// SHA-512 reads 32 bytes before the message for the nonce, and 64 for the challenge. These lengths put the end of each
// input on both sides of the place where its padding spills over, and of the end of a block.
const LENGTHS = [0, 1, 47, 48, 63, 64, 65, 79, 80, 95, 96, 97, 175, 176, 192, 1000, 160 * 1024];

const vectors = LENGTHS.map((length) => {
  const { seed, key, publicKey } = signerNamed(`signer of ${length} bytes`);
  const message = Buffer.alloc(length, seed);
  return { seed, publicKey, message, signature: signNatively(null, message, key) };
});

const hex = (bytes) => Buffer.from(bytes).toString("hex");

test("keys and signatures are those of node:crypto", async () => {
  for (const { seed, publicKey, message, signature } of vectors) {
    assert.is(hex(await publicKeyOf(seed)), hex(publicKey));
    assert.is(hex(await sign(message, seed)), hex(signature), `${message.length} bytes`);
  }
});

for (const backend of ["wasm", "noble"]) {
  test(`${backend} accepts those signatures, and none with another message, key, R or S`, async () => {
    const verifier = await loadVerifier(backend);
    assert.is(verifier.backend, backend);
    const spliced = (r, s) => Buffer.concat([r.signature.subarray(0, 32), s.signature.subarray(32)]);
    for (const [at, vector] of vectors.entries()) {
      const other = vectors.at(at - 1);
      const batch = [
        {},
        { message: Buffer.concat([vector.message, Buffer.of(0)]) },
        { publicKey: other.publicKey },
        { signature: spliced(other, vector) },
        { signature: spliced(vector, other) },
      ].map((change) => ({ ...vector, ...change }));
      assert.equal(await verifier.verify(batch), [true, false, false, false, false], `${vector.message.length} bytes`);
    }
  });
}

test.run();
