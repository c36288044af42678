import { test } from "uvu";
import * as assert from "uvu/assert";
import { toHex } from "../../src/core/crypto/hex.ts";
import { publicKeyOf } from "../../src/core/crypto/signatures.ts";
import { pairCode, readPairCode } from "../../src/core/pair-code.ts";
import { fc, holds } from "../support/property.ts";

const key = toHex(await publicKeyOf(new Uint8Array(32).fill(7)));
const code = await pairCode({ key, label: "Zoë's laptop" });

test("any key and name come back from a short code, the name as one printable line", async () => {
  const seeds = fc.uint8Array({ minLength: 32, maxLength: 32 });
  await holds(
    fc.asyncProperty(seeds, fc.string({ unit: "binary", maxLength: 30 }), async (seed, label) => {
      const key = toHex(await publicKeyOf(seed));
      const made = await pairCode({ key, label });
      assert.match(made, /^mj1[0-9a-z]{58,90}$/);
      const read = await readPairCode(made);
      assert.is(read.key, key);
      assert.not.match(read.label ?? "", /\p{Cc}/u);
    }),
    25,
  );
});

test("a code is taken as people paste it", async () => {
  for (const pasted of [
    ` ${code}\r\n`,
    code.toUpperCase(),
    `“${code}”.`,
    `\`${code}\``,
    code.replace(/.{20}/g, "$&\n> "),
    code.replace(/.{4}/g, "$&-\u200b"),
    code.replaceAll("1", "l").replaceAll("0", "O"),
    `laptop$ majordomus pair '${code}'`,
  ]) assert.equal(await readPairCode(pasted), { key, label: "Zoë's laptop" }, pasted);
});

test("a changed, lost, added or swapped character is refused, wherever it is", async () => {
  for (let at = 3; at < code.length; at++) {
    const [before, here, after] = [code.slice(0, at), code[at], code.slice(at + 1)];
    const slips = [here === "x" ? "y" : "x", "u", "", here + here].map((put) => before + put + after);
    for (const slip of [...slips, before, before + after.slice(0, 1) + here + after.slice(1)]) {
      if (slip !== code) assert.equal(await readPairCode(slip), { fault: "mistyped" }, slip);
    }
  }
});

test("what is no code is told apart, and so is a key that could sign nothing", async () => {
  const pasted = ["", "laptop", code.repeat(99), key, await pairCode({ key: `01${"00".repeat(31)}` })];
  const faults = await Promise.all(pasted.map(async (text) => (await readPairCode(text)).fault));
  assert.equal(faults, ["not_a_code", "not_a_code", "not_a_code", "bare_key", "mistyped"]);
});

test.run();
