import { Buffer } from "node:buffer";
import { createPublicKey, randomBytes, sign, verify } from "node:crypto";
import sodium from "sodium-native";
import * as assert from "uvu/assert";
import { loadVerifier } from "../../../../src/core/crypto/signatures.ts";
import { signerNamed } from "../../../../test/support/stores.ts";
import { paired, table, times } from "../timing.js";

const COUNT = 10_000;
const OPENSSL = "`node:crypto`, keys cached";

export default async function({ runs }) {
  const signers = [..."abcd"].map(signerNamed).map((signer) => ({ ...signer, opened: createPublicKey(signer.key) }));
  const all = Array.from({ length: COUNT }, (_, at) => {
    const { key, publicKey, opened } = signers[at % signers.length];
    const message = Buffer.from(randomBytes(1000).toString("hex"));
    return { publicKey, opened, message, signature: sign(null, message, key) };
  });
  const [wasm, noble] = [await loadVerifier("wasm"), await loadVerifier("noble")];
  assert.is(wasm.backend, "wasm");

  // The slow ones check fewer signatures.
  const checks = {
    "WASM, one batch, building its tables": [COUNT, (batch) => wasm.verify(batch)],
    "WASM, one at a time": [1000, (batch) => Promise.all(batch.map(async (one) => (await wasm.verify([one]))[0]))],
    "libsodium, native": [
      COUNT,
      (batch) => batch.map((one) => sodium.crypto_sign_verify_detached(one.signature, one.message, one.publicKey)),
    ],
    [OPENSSL]: [COUNT, (batch) => batch.map((one) => verify(null, one.message, one.opened, one.signature))],
    "@noble, the fallback": [100, (batch) => noble.verify(batch)],
  };
  const contenders = Object.entries(checks).map(([name, [count, check]]) => [
    name,
    async () => assert.is((await check(all.slice(0, count))).filter(Boolean).length, count),
  ]);
  const { ms, ratio } = await paired(runs, Object.fromEntries(contenders));
  return table(
    ["2 KB messages, 4 signers, one thread", "A signature", "Speed against `node:crypto`"],
    ...Object.entries(checks).map(([name, [count]]) => [
      name,
      `${Math.round(ms(name) * 1000 / count)} µs`,
      times(ratio(OPENSSL, name) * count / COUNT),
    ]),
  );
}
