// Stored files, mutated before and after signing. The crate's path must give exactly what the plain one gives.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeRecord } from "../../src/core/codec/decode.ts";
import { loadCrate } from "../../src/core/crypto/backend.ts";
import { admit } from "../../src/core/record/admission.ts";
import { BatchAdmitter } from "../../src/core/record/batch.ts";
import { seal } from "../../src/core/record/seal.ts";
import { linksOf, summarise } from "../../src/core/record/summary.ts";
import { fc, holds, textOf } from "../support/property.ts";
import { canonicalOf, fileOf, fullRecord, h32, manyFiles, sealOf, signerNamed } from "../support/stores.ts";

const repository = "7".repeat(32);
const signer = signerNamed("laptop");
const admitters = await Promise.all(["links", "summary"].map((detail) => BatchAdmitter.open({ repository, detail })));
const SECRET = `${"gh"}p_${"Zq7".repeat(12)}`;

/** Admits a file by both paths, holds them equal, and gives the refusal. */
async function refusalOf({ path, bytes }) {
  const { stored, refusal } = await admit({ path, bytes }, { repository });
  const batch = { paths: [path], bytes, spans: Uint32Array.of(0, bytes.length), upcoming: 0 };
  for (const [at, keep] of [linksOf, (stored) => summarise(decodeRecord(stored))].entries()) {
    assert.equal(await admitters[at].admit(batch), [stored ? { admitted: keep(stored) } : { refusal }]);
  }
  assert.not.match(refusal?.message ?? "", "Zq7");
  return refusal;
}

/** A full record with the member at a pointer replaced, then signed. */
function fileWith(pointer, value) {
  const record = fullRecord(repository, signer);
  const way = pointer.split("/").slice(1);
  const holder = way.slice(0, -1).reduce((outer, key) => outer[key], record);
  Object.defineProperty(holder, way.at(-1), { value, enumerable: true });
  if (pointer === "/handover/body") record.handover.id = h32(`${value}`);
  return fileOf(record, signer);
}

const pointersIn = (value) =>
  typeof value !== "object"
    ? []
    : Object.entries(value).flatMap(([key, member]) => ["", ...pointersIn(member)].map((rest) => `/${key}${rest}`));
const POINTERS = pointersIn(fullRecord(repository, signer));
const repeated = (count, item) => Array.from({ length: count }, () => item);

test("the crate vouches for ordinary files by itself", async () => {
  const voucher = new (await loadCrate()).Voucher(repository);
  for (const { path, bytes } of manyFiles(repository, { count: 30 })) {
    assert.is(voucher.vouch(bytes, Uint32Array.of(0, bytes.length), 0).slice(0, 33), `+${path.slice(8, 40)}`);
  }
});

test("a private record's armour is no reason to read its text again, and hides no key beside it", async () => {
  const [armour, key] = ["AGE ENCRYPTED FILE", "AGE ENCRYPTED PRIVATE KEY"].map((name) => `-----BEGIN ${name}-----`);
  const { bytes } = fileWith("/handover/body", `${armour}\nYWdl\n`);
  const voucher = new (await loadCrate()).Voucher(repository);
  assert.is(voucher.vouch(bytes, Uint32Array.of(0, bytes.length), 0)[0], "+");
  for (const text of [key, `${armour}\n${key}`, armour + key, `${armour} ${SECRET}`]) {
    const refusal = await refusalOf(fileWith("/handover/body", text));
    assert.is(refusal?.code, "continuity.secret", text);
  }
});

test("sealing writes what another writer does, whatever the order of members, and leaves empty lists out", async () => {
  const record = fullRecord(repository, signer);
  const sealed = await seal(JSON.parse(canonicalOf(record)), signer.seed);
  assert.is(Buffer.from(sealed.bytes).toString(), fileOf(record, signer).bytes.toString());
  const bare = await seal(
    { ...record, decisions: [], task: undefined, source: { ...record.source, changed: [] } },
    signer.seed,
  );
  assert.not.match(Buffer.from(bare.bytes).toString(), /"decisions"|"changed"|"scope"/);
  assert.is(await refusalOf(bare), undefined);
});

test("each bound admits its last byte and names the field past it", async () => {
  const bounds = {
    64: ["task", "issue", "milestone", "head", "created_at"].map((name) => `/handover/${name}`),
    256: "/device/label /session /published_at /producer /source/branch /handover/branch /handover/name".split(" "),
    4096: ["/decisions/0/text"],
    32768: ["/handover/body"],
  };
  for (const [most, pointers] of Object.entries(bounds)) {
    for (const pointer of pointers) {
      const full = `a\"${"é".repeat(most / 2 - 1)}`;
      assert.is(await refusalOf(fileWith(pointer, full)), undefined, pointer);
      assert.is((await refusalOf(fileWith(pointer, `${full}a`))).message, `${pointer} is over ${most} bytes.`);
    }
  }
  for (const [pointer, most, item] of [["/source/changed", 200, "a"], ["/decisions", 32, { title: "", text: "" }]]) {
    assert.is(await refusalOf(fileWith(pointer, repeated(most, item))), undefined, pointer);
    assert.is(
      (await refusalOf(fileWith(pointer, repeated(most + 1, item)))).message,
      `${pointer} has over ${most} entries.`,
    );
  }
  const { path, bytes } = fileWith("/session", "");
  const padded = (size) => ({ path, bytes: Buffer.concat([bytes, Buffer.alloc(size - bytes.length, " ")]) });
  assert.is(await refusalOf(padded(160 * 1024)), undefined);
  assert.is((await refusalOf(padded(160 * 1024 + 1))).code, "continuity.record_too_large");
});

test("every member, absent or of every wrong kind", async () => {
  const values = [
    undefined,
    null,
    [],
    {},
    [[]],
    true,
    0,
    -1,
    1.5,
    2 ** 53,
    "",
    " ",
    "a\nb",
    "\x7f",
    "\x85",
    "\udc00",
    "\b",
  ];
  for (const pointer of POINTERS) {
    for (const value of [...values, "../a", "a:b", "A".repeat(32), "d".repeat(32), "d".repeat(64), SECRET]) {
      const refusal = await refusalOf(fileWith(pointer, value));
      if (value === null || value === true || Array.isArray(value) || value === SECRET) assert.ok(refusal, pointer);
    }
  }
});

test("a member that the format lacks is refused, and is not named", async () => {
  for (const name of ["note", "constructor", "__proto__", "toString", SECRET]) {
    for (const holder of ["/device", "/source", "/task", "/decisions/0", "/handover"]) {
      const { message } = await refusalOf(fileWith(`${holder}/${name}`, "x"));
      assert.is(message, `${holder} has a member that the format does not.`);
    }
  }
});

test("JSON nested to the size bound is refused, open or closed or behind a repeated member", async () => {
  const { path, bytes } = fileWith("/session", "s");
  const deep = `${"[".repeat(75_000)}${"]".repeat(75_000)}`;
  const texts = [
    "[".repeat(160_000),
    `{"record":`.repeat(16_000),
    bytes.toString().replace(`"s"`, deep),
    bytes.toString().replace(`"session"`, `"session": ${deep}, "session"`),
    bytes.toString().replace(`"scope"`, `"scope": ${deep}, "scope"`),
  ];
  for (const text of texts) {
    assert.is((await refusalOf({ path, bytes: Buffer.from(text) })).code, "continuity.record_malformed");
  }
});

const OPENINGS = [
  ..."sk- sk-ant- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ AKIA AIza xoxb- sk_live_ rk_test_ PassWord=".split(" "),
  ...["api key", "Access Token", "SECRET KEY"].flatMap((name) =>
    ["", "-", "_"].map((joint) => `${name.replace(" ", joint)}: `)
  ),
  ...["home", "Users", "root"].map((folder) => `/${folder}/`),
  ...["Bearer ", "bearer ", `${"-".repeat(5)}BEGIN ${"PRIVATE"} KEY`],
];
const RUN = "A7".repeat(20);

test("the crate lets no frozen shape through, and keeps what a decision passes over", async () => {
  for (const opening of OPENINGS) {
    for (const before of ["", "one\n", "\t", "\""]) {
      assert.ok(await refusalOf(fileWith("/task/title", before + opening + RUN)), opening);
    }
  }
  const { path, bytes } = fileWith("/decisions/0/text", `Why: both.\nPassed-over: ${"e".repeat(32)}\n`);
  const [{ admitted }] = await admitters[0].admit({
    paths: [path],
    bytes,
    spans: Uint32Array.of(0, bytes.length),
    upcoming: 0,
  });
  assert.equal(admitted.passedOver, ["e".repeat(32)]);
});

test("any text in any member", () => {
  const text = textOf([
    ...OPENINGS,
    RUN,
    ..." \n\t\r\"\\/~:=x\0é\u{1f642}\u2003\x9f",
    "..",
    `Passed-over: ${"e".repeat(32)}`,
  ], 5);
  return holds(
    fc.asyncProperty(fc.constantFrom(...POINTERS), text, async (pointer, value) => {
      await refusalOf(fileWith(pointer, value));
    }),
    600,
  );
});

const SYNTAX = [
  ..."\"\\{}[],: \n\t\r0-e\ufeff\0é",
  "\\u0061",
  "\\ud83d",
  "\\/",
  "\\n",
  ".0",
  "null",
  `"id":"a",`,
  SECRET,
];
const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat()),
    cut: fc.constantFrom(0, 0, 0, 1, 2, 40),
    put: textOf(SYNTAX, 2),
    echo: fc.constantFrom(0, 0, 0, 1),
  }),
  { minLength: 1, maxLength: 2 },
);

/** Half of the edits fall at a token's edge. An echo repeats the member that follows. */
function edited(json, changes) {
  return changes.reduce((text, { at, cut, put, echo }) => {
    const edges = [...text.matchAll(/(?<=[{}[\],:"])/g)];
    const place = at % 2 ? at % text.length : edges[(at >> 1) % edges.length].index;
    const rest = text.slice(place);
    return text.slice(0, place) + (echo ? /^[^,]*,/.exec(rest)?.[0] + rest : put + rest.slice(cut));
  }, json);
}

test("a file edited after signing, down to bytes that are not UTF-8", () => {
  const { path, bytes: sound } = fileWith("/session", "é");
  return holds(
    fc.asyncProperty(edits, fc.option(fc.noBias(fc.nat()), { freq: 2 }), async (changes, spoiled) => {
      const bytes = Buffer.from(edited(sound.toString(), changes));
      if (spoiled !== null) bytes[spoiled % bytes.length] ^= 1 << spoiled % 8;
      await refusalOf({ path, bytes });
    }),
    1500,
  );
});

test("a record signed as it was spelled is admitted only when that is its canonical form", () => {
  const canonical = canonicalOf(fullRecord(repository, signer));
  return holds(
    fc.asyncProperty(edits, async (changes) => {
      const spelled = edited(canonical, changes).toWellFormed();
      const sealed = sealOf(spelled, signer);
      const bytes = Buffer.from(`${JSON.stringify(sealed).slice(0, -1)},"record":${spelled}}`);
      if (!await refusalOf({ path: `records/${sealed.id}.json`, bytes })) {
        assert.is(canonicalOf(JSON.parse(spelled)), spelled);
      }
    }),
    1500,
  );
});

test.run();
