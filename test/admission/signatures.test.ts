// The WASM batch, WASM one at a time and @noble must agree on every signature, and with how it was made.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { loadVerifier } from "../../src/core/crypto/signatures.ts";
import { craft, NOT_CANONICAL, ORDER } from "../support/curve.ts";
import { fc, holds } from "../support/property.ts";

const [wasm, noble] = [await loadVerifier("wasm"), await loadVerifier("noble")];

const scalar = fc.bigInt(1n, ORDER - 1n);
const torsion = fc.nat(7);

/** Signatures of every kind by two keys, one with a torsion part, so that a batch builds tables for both. */
const mixtures = fc.tuple(scalar, fc.integer({ min: 1, max: 7 })).chain(([secret, keyTorsion]) => {
  const plain = { secret: fc.constant(secret), nonce: scalar, message: fc.uint8Array({ maxLength: 300, size: "max" }) };
  const zero = fc.constant(0n);
  const kinds = [
    {},
    { flip: fc.nat(2000) },
    { orders: fc.bigInt(1n, 14n) },
    { nonceTorsion: torsion },
    { nonce: zero },
    { nonce: zero, nonceTorsion: torsion },
    { nonce: zero, r: fc.constantFrom(...NOT_CANONICAL) },
  ];
  return fc.tuple(
    ...[
      ...kinds,
      ...kinds.map((kind) => ({ ...kind, keyTorsion: fc.constant(keyTorsion) })),
      { secret: zero, keyTorsion: torsion },
      { secret: zero, key: fc.constantFrom(...NOT_CANONICAL) },
    ].map((kind) => fc.record({ ...plain, ...kind }).map(craft)),
  );
});

async function agreeAt(made, sizes) {
  const [batch, expected] = [made.map(({ signed }) => signed), made.map(({ sound }) => sound)];
  assert.equal(await noble.verify(batch), expected, "noble");
  for (const [at, signed] of batch.entries()) assert.equal(await wasm.verify([signed]), [expected[at]], `alone: ${at}`);
  for (const size of sizes) {
    const repeated = (list) => Array.from({ length: size }, (_, at) => list[at % list.length]);
    assert.equal(await wasm.verify(repeated(batch)), repeated(expected), `a batch of ${size}`);
  }
}

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

test("the default backend is WASM", async () => assert.is((await loadVerifier()).backend, "wasm"));

test("valid, flipped, small-order, torsion and non-canonical signatures, around the first tables", () =>
  holds(fc.asyncProperty(fc.noShrink(mixtures), (made) => agreeAt(made, [...range(0, 20), 64])), 12));

// Each step is under the ratio between two widths' thresholds, so every width of table is met, as are a batch's edges.
test("the same at batch sizes that cross every width of table", () =>
  holds(
    fc.asyncProperty(
      fc.noShrink(mixtures),
      (made) => agreeAt(made, [40, 90, 160, 255, 256, 257, 511, 512, 513, 1000, 2000, 4000, 9000]),
    ),
    1,
  ));

test("every pair of torsion parts in the key and in R, and every encoding that is not canonical", async () => {
  const base = { secret: 5n, nonce: 9n, message: Buffer.from("a record") };
  const pairs = range(0, 63).map((at) => ({ ...base, keyTorsion: at >> 3, nonceTorsion: at & 7 }));
  const made = [
    ...pairs,
    ...pairs.map((pair) => ({ ...pair, nonce: 0n })),
    ...pairs.map((pair) => ({ ...pair, secret: 0n })),
    ...NOT_CANONICAL.flatMap((odd) => [{ ...base, secret: 0n, key: odd }, { ...base, nonce: 0n, r: odd }]),
  ].map(craft);
  assert.ok(made.slice(8).some(({ sound }) => sound), "the torsion parts of some pair cancel");
  await agreeAt(made, [made.length, 4 * made.length]);
});

test.run();
