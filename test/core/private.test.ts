// The pure parts of private records: when one is, who reads it, what may go in clear, and what decrypted text has to
// pass.
import { posix } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readCover } from "../../src/core/codec/body.ts";
import { handoverRoom, MARK_BYTES, MOST_READERS, plainRoom } from "../../src/core/codec/content.ts";
import { plainText, publicPart, withContents } from "../../src/core/codec/private.ts";
import { toHex } from "../../src/core/crypto/hex.ts";
import { publicKeyOf } from "../../src/core/crypto/signatures.ts";
import { readSections } from "../../src/core/handover/sections.ts";
import { cutToFit } from "../../src/core/handover/shorten.ts";
import { ageRecipient, encryptToText, keyringOf } from "../../src/core/privacy/age.ts";
import { mayGoInClear, plainAddress } from "../../src/core/privacy/clearance.ts";
import { decidePrivacy, decideReaders } from "../../src/core/privacy/decide.ts";
import { BOUNDS, SCHEMA } from "../../src/core/record/format.ts";
import { seal } from "../../src/core/record/seal.ts";
import { findWithdrawals } from "../../src/core/state/ledger.ts";
import { byteLength } from "../../src/core/text.ts";
import { fc, holds } from "../support/property.ts";
import { trustList } from "../support/standpoint.ts";

const seed = new Uint8Array(32).fill(7);
const key = toHex(await publicKeyOf(seed));
const record = {
  schema: SCHEMA,
  repository: "a".repeat(32),
  device: { node: "b".repeat(32), label: "laptop" },
  episode: "none",
  published_at: "2026-01-01T00:00:00Z",
  producer: "0.0.0",
  source: { branch: "vat", head: "e".repeat(40), working_tree: "dirty", changed: ["a.txt"], changed_total: 1 },
  task: { id: "t-1", title: "Round" },
  handover: {
    id: "c".repeat(32),
    issue: "7",
    branch: "vat",
    head: "e".repeat(40),
    name: "vat.md",
    body: "# Objective\nRound.\n",
  },
};

test("only --public goes against the other grounds, never without a command, and not where privacy is required", () => {
  const because = (ground) => ({ is: "private", ground });
  const cases = [
    [{}, { is: "plain" }],
    [{ asked: "public" }, { is: "plain" }],
    [{ asked: "private" }, because("asked")],
    [{ ofClone: "setting", continuesPrivate: true }, because("setting")],
    [{ continuesPrivate: true }, because("continues")],
    [{ isAutomatic: true, asked: "public" }, because("automatic")],
    [{ asked: "public", ofClone: "auto_sync" }, { is: "words_only" }],
    [{ asked: "public", continuesPrivate: true }, { is: "words_only" }],
    [{ asked: "public", ofClone: "required" }, { is: "refused" }],
  ];
  for (const [facts, verdict] of cases) assert.equal(decidePrivacy(facts), verdict, JSON.stringify(facts));
});

test("a record in clear goes only where it has a clearance, and never without a command", () => {
  const cases = [
    ["", {}, false],
    ["", { sender: "named" }, true],
    ["seen here", {}, true],
    ["seen there", {}, false],
    ["seen there", { sender: "named", privacy: "setting" }, true],
    ["seen here", { sender: "automatic" }, false],
    ["left here", {}, true],
    ["left there", {}, false],
    ["left here", { privacy: "private_work", sender: "named" }, false],
    ["left", {}, true],
    ["left", { isOwnRemote: false }, false],
    ["left, seen there", {}, false],
    ["left here, public here", { privacy: "auto_sync" }, true],
    ["public here", { privacy: "required" }, false],
    ["public here", { sender: "automatic" }, false],
    ["left here, dropped", { sender: "named" }, false],
    ["left here, dropped, public here", { privacy: "setting" }, true],
  ];
  for (const [noted, facts, goes] of cases) {
    const clearances = noted.split(", ").filter(Boolean).map((one) => one.split(" ")).map(([kind, url]) => ({
      kind,
      url,
    }));
    const sending = { sender: "command", url: "here", isOwnRemote: true, ...facts };
    assert.is(mayGoInClear(clearances, sending), goes, `${noted} ${JSON.stringify(facts)}`);
  }
});

test("the ways to write one repository's address are one, and no two repositories are", () => {
  const groups = [
    ["https://Forge.example/a/shop.git", "https://dev:p@ss@forge.example:443/a/shop/", "git@forge.example:a/shop.git"],
    ["ssh://git@forge.example/a/shop-public", "https://forge.example/a/shop-public?key=1"],
    ["https://forge.example:3000/a/shop"],
    ["ann@forge.example:a/shop"],
    ["/srv/shop.git", "file:///srv/shop.git/", "../shop/.git"],
  ].map((urls) => [...new Set(urls.map((url) => plainAddress(url, (path) => posix.resolve("/srv/clone", path))))]);
  assert.equal(groups.map(({ length }) => length), [1, 1, 1, 1, 1]);
  assert.is(new Set(groups.flat()).size, groups.length);
});

test("a handover of any shape is cut to fit, and keeps the start of its three sections", () =>
  holds(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom("word ", "a line\n", "語", "```\n"), fc.nat(9000)), {
        minLength: 4,
        maxLength: 4,
      }),
      fc.integer({ min: handoverRoom(MOST_READERS), max: handoverRoom(1) }),
      (fillers, room) => {
        const names = ["Objective", "Current State", "Next Action", "Traps"];
        const body = fillers.map(([text, times], at) => `# ${names[at]}\nStart ${at}\n${text.repeat(2 * times)}\n`);
        const cut = cutToFit(body.join("\n"), room);
        assert.ok(byteLength(cut) <= room, `${byteLength(cut)} of ${room}`);
        assert.equal(Object.values(readSections(cut)).map((text) => text.slice(0, 7)), [
          "Start 0",
          "Start 1",
          "Start 2",
        ]);
      },
    ),
    60,
  ));

test("what is withdrawn is what was written since the record before, on that branch", () => {
  const wrote = (branch, name) => ({ event: "task.handed_over", branch, handover_path: `handovers/${name}` });
  const published = (branch, record, handover) => ({ event: "continuity.published", branch, record, handover });
  const found = findWithdrawals(
    [
      wrote("a", "first"),
      { event: "task.started", branch: "a", task_id: "old" },
      published("a", "1", "first"),
      wrote("b", "beside"),
      { event: "decision.recorded", branch: "b", decision: "of no task" },
      { event: "decision.recorded", branch: "b", decision: "of b's task", task_id: "b" },
      { event: "task.started", branch: "a", task_id: "renamed" },
      wrote("a", "second"),
      published("a", "2", "second"),
      { event: "task.amended", branch: "a", task_id: "renamed" },
      wrote("a", "third"),
    ].reverse(),
    new Set(["2"]),
  );
  const among = (kind, ...names) => names.filter((name) => found.has(kind, name));
  assert.equal(among("note", "first", "beside", "second", "third"), ["second"]);
  assert.equal(among("decision", "of no task", "of b's task"), ["of no task"]);
  assert.equal([among("task", "old", "renamed"), found.count], [[], 1]);
});

test("readers are pairs and confirmed listed keys, never a retired one, and tofu adds none", () => {
  const proposed = ["confirmed", "new", "retired", "removed"];
  const trust = trustList({
    mine: new Set(),
    allowed: new Set(proposed.slice(0, 3)),
    paired: new Set(["paired", "retired"]),
  });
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
    assert.is((await keyringOf(seed).decrypt(readCover(body).armoured)).length, plainRoom(readers));
    assert.is(await keyringOf(new Uint8Array(32)).decrypt(readCover(body).armoured), undefined);
  }
});

test("decrypted text passes the checks of any record, and only inside its own", async () => {
  const { stored: outer } = await seal(await publicPart(record, 1, ""), seed);
  const open = (changes) =>
    withContents(outer, new TextEncoder().encode(plainText({ ...record, ...changes }, { audience: "" })));
  assert.not.match(JSON.stringify(outer.record), /"vat|e{40}/);
  const { task, handover, source } = (await open({})).stored.record;
  assert.equal([source.branch, source.head, handover.name], ["vat", "e".repeat(40), "vat.md"]);
  assert.equal(
    [task.title, handover.issue, handover.body, source.changed],
    ["Round", "7", record.handover.body, ["a.txt"]],
  );
  const cases = [
    [{ device: { node: "d".repeat(32) } }, "private_copied"],
    [{ parent: "d".repeat(32) }, "private_copied"],
    [{ task: { id: 1 } }, "record_malformed"],
    [{ source: { head: "--upload-pack=x" } }, "record_malformed"],
    [{ decisions: [{ title: "Long", text: "x".repeat(5000) }] }, "record_malformed"],
    [{ handover: { body: ["ghp", "Ab1".repeat(12)].join("_") } }, "secret"],
    [{ source: { changed: ["../outside"] } }, "nonportable_field"],
  ];
  for (const [changes, code] of cases) assert.is((await open(changes)).refusal.code, `continuity.${code}`, code);
});

test.run();
