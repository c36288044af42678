// The pure parts of private records: who reads, and what decrypted text has to pass.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { MARK_BYTES } from "../../src/core/code/mark.ts";
import { toHex } from "../../src/core/crypto/hex.ts";
import { publicKeyOf } from "../../src/core/crypto/signing.ts";
import { ageRecipient, decrypterFor, encryptToText } from "../../src/core/private/age.ts";
import { plainText, publicPart, withContents } from "../../src/core/private/contents.ts";
import { MOST_READERS, plainRoom, readCover } from "../../src/core/private/cover.ts";
import { decidePrivacy, decideReaders } from "../../src/core/private/decide.ts";
import { BOUNDS, SCHEMA } from "../../src/core/record/format.ts";
import { seal } from "../../src/core/record/seal.ts";

const seed = new Uint8Array(32).fill(7);
const key = toHex(await publicKeyOf(seed));
const record = {
  schema: SCHEMA,
  repository: "a".repeat(32),
  device: { node: "b".repeat(32), label: "laptop" },
  episode: "none",
  published_at: "2026-01-01T00:00:00Z",
  producer: "0.0.0",
  source: { working_tree: "dirty", changed: ["a.txt"], changed_total: 1 },
  task: { id: "t-1", title: "Round" },
  handover: { id: "c".repeat(32), issue: "7", body: "# Objective\nRound.\n" },
};

test("only --public goes against the other grounds, and not where privacy is required", () => {
  const cases = [
    [{}, "public"],
    ...["isPreferred", "isRequired", "continuesPrivate"].map((ground) => [{ [ground]: true }, "private"]),
    [{ asked: "private" }, "private"],
    [{ asked: "public", isPreferred: true, continuesPrivate: true }, "public"],
    [{ asked: "public", isRequired: true }, "refused"],
  ];
  for (const [facts, verdict] of cases) assert.is(decidePrivacy(facts), verdict, JSON.stringify(facts));
});

test("readers are pairs and confirmed listed keys, never a retired one, and tofu adds none", () => {
  const proposed = ["confirmed", "new", "retired", "removed"];
  const trust = {
    declared: true,
    ownKey: "own",
    allowed: new Set(proposed.slice(0, 3)),
    paired: new Set(["paired", "retired"]),
    unpaired: new Set(),
    retired: new Set(["retired"]),
  };
  const confirmed = new Set(["confirmed", "retired", "removed", "unlisted"]);
  assert.equal(decideReaders({ trust, proposed, confirmed }), {
    readers: ["own", "paired", "confirmed"],
    unconfirmed: ["new"],
  });
  assert.equal(decideReaders({ trust: { ...trust, everyKey: true }, proposed, confirmed }).readers, ["own", "paired"]);
  assert.is(ageRecipient("0".repeat(64)), undefined);
});

test("the stated room fits a record's body, with carried code, for any number of readers", async () => {
  for (const readers of [1, MOST_READERS]) {
    const armoured = await encryptToText("x".repeat(plainRoom(readers)), Array(readers).fill(key));
    const { body } = (await publicPart(record, readers, armoured)).handover;
    assert.ok(body.length + MARK_BYTES <= BOUNDS.body, `${body.length}`);
    assert.is((await decrypterFor(seed)(readCover(body).armoured)).length, plainRoom(readers));
    assert.is(await decrypterFor(new Uint8Array(32))(readCover(body).armoured), undefined);
  }
});

test("decrypted text passes the checks of any record, and only inside its own", async () => {
  const { stored: outer } = await seal(await publicPart(record, 1, ""), seed);
  const open = (changes) => withContents(outer, new TextEncoder().encode(plainText({ ...record, ...changes }, "")));
  const { task, handover, source } = (await open({})).stored.record;
  assert.equal(
    [task.title, handover.issue, handover.body, source.changed],
    ["Round", "7", record.handover.body, ["a.txt"]],
  );
  const cases = [
    [{ device: { node: "d".repeat(32) } }, "private_copied"],
    [{ parent: "d".repeat(32) }, "private_copied"],
    [{ task: { id: 1 } }, "record_malformed"],
    [{ decisions: [{ title: "Long", text: "x".repeat(5000) }] }, "record_malformed"],
    [{ handover: { body: ["ghp", "Ab1".repeat(12)].join("_") } }, "secret"],
    [{ source: { changed: ["../outside"] } }, "nonportable_field"],
  ];
  for (const [changes, code] of cases) assert.is((await open(changes)).refusal.code, `continuity.${code}`, code);
});

test.run();
