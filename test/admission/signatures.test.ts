// The WASM batch, WASM one at a time and @noble must agree on every signature, and with how it was made.
import { Point } from "@noble/ed25519";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { loadVerifier } from "../../src/core/crypto/verifier.ts";
import { fc, holds } from "../support/property.ts";

const { n: ORDER, p: PRIME } = Point.CURVE();
const [wasm, noble] = [await loadVerifier("wasm"), await loadVerifier("noble")];

const encode = (number) => Buffer.from(number.toString(16).padStart(64, "0"), "hex").reverse();
const decode = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`);

/** The eight points of small order, as multiples of one that generates them. */
const TORSION = (() => {
  for (let y = 2n;; y++) {
    let point;
    try {
      point = Point.fromBytes(encode(y));
    } catch {
      continue;
    }
    const small = point.multiplyUnsafe(ORDER - 1n).add(point);
    if (!small.double().double().is0()) return Array.from({ length: 8 }, (_, at) => small.multiplyUnsafe(BigInt(at)));
  }
})();

/** Encodings with y at or past the prime, and those of x = 0 with the sign set. */
const NOT_CANONICAL = [
  ...Array.from({ length: 38 }, (_, at) => PRIME + BigInt(at >> 1) + (BigInt(at & 1) << 255n)),
  ...[1n, PRIME - 1n].map((y) => y + (1n << 255n)),
].map(encode);

const pointOf = (scalar, torsion) => Point.BASE.multiplyUnsafe(scalar).add(TORSION[torsion]).toBytes();

/** Signs as the equation asks, whatever the key and R are. `sound` follows from the construction alone. */
function make({ secret, keyTorsion = 0, nonce, nonceTorsion = 0, message, key, r, orders = 0n, flip }) {
  const sound = secret !== 0n && nonce !== 0n && !key && !r && orders === 0n && flip === undefined;
  key ??= pointOf(secret, keyTorsion);
  r ??= pointOf(nonce, nonceTorsion);
  const k = decode(createHash("sha512").update(r).update(key).update(message).digest()) % ORDER;
  const all = Buffer.concat([key, r, encode((nonce + k * secret) % ORDER + orders * ORDER), message]);
  if (flip !== undefined) all[(flip >> 3) % all.length] ^= 1 << flip % 8;
  return {
    signed: { publicKey: all.subarray(0, 32), signature: all.subarray(32, 96), message: all.subarray(96) },
    sound: sound && (k * BigInt(keyTorsion) + BigInt(nonceTorsion)) % 8n === 0n,
  };
}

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
    ].map((kind) => fc.record({ ...plain, ...kind }).map(make)),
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
  ].map(make);
  assert.ok(made.slice(8).some(({ sound }) => sound), "the torsion parts of some pair cancel");
  await agreeAt(made, [made.length, 4 * made.length]);
});

test.run();
