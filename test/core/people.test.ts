// Who counts, given what devices have said. Keys are names here, and nothing is signed.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { introduction, removal } from "../../src/core/people/decide.ts";
import { learn, withHeard } from "../../src/core/people/learn.ts";
import { draftsOf, inPieces, untold } from "../../src/core/people/letters.ts";
import { rosterOf } from "../../src/core/people/roster.ts";
import { isGenuine, readLetter, signLetter } from "../../src/core/people/signing.ts";
import { fc, holds } from "../support/property.ts";
import { signerNamed } from "../support/stores.ts";

let made = 0;
const id = () => String(++made).padStart(32, "0");

const said = (by, statement) => ({ ...statement, by, signature: statement.id });
const pairs = (by, key, more = {}) => said(by, { id: id(), kind: "device", key, undoes: [], knows: [], ...more });
const removes = (by, key, more = {}) =>
  said(by, { id: id(), kind: "removal", of: "device", key, keeps: [by], knows: [], ...more });

const VIEWER = { key: "me", repository: "here" };

/** `batches` are what one sync after another brings to the device `me`, which has made the `own` statements. */
async function rosterAfter(own, ...batches) {
  let people = { own: [], others: [], heard: {} };
  for (const statement of own) people = withHeard({ ...people, own: [...people.own, statement] }, VIEWER);
  for (const batch of batches) people = await learn(people, VIEWER, batch, () => Promise.resolve(true));
  return rosterOf(people, VIEWER);
}

const devicesOf = ({ own }) => [...own.keys()].sort().join(" ");
const byHand = (...keys) => keys.map((key) => pairs("me", key));

const lost = removes("a", "b");

const CASES = [
  ["introductions reach over any number of steps", [pairs("a", "c"), pairs("c", "d")], "a b c d"],
  ["a stranger's do not", [pairs("x", "c"), removes("x", "a")], "a b"],
  ["a removal takes along what the removed device introduced", [pairs("b", "c"), pairs("c", "d"), lost], "a"],
  ["unless it lists that", [pairs("b", "c"), pairs("b", "d"), removes("a", "b", { keeps: ["a", "c"] })], "a c"],
  ["another introduction does not undo it", [lost, pairs("a", "c"), pairs("c", "b")], "a c"],
  ["one that names it does", [lost, pairs("a", "b", { undoes: [lost.id] })], "a b"],
  ["but not a second removal", [lost, pairs("a", "b", { undoes: [lost.id] }), removes("a", "b")], "a"],
  ["nor the removed device's own", [lost, pairs("b", "b", { undoes: [lost.id, "a"] })], "a"],
  ["two that remove each other are both out", [lost, removes("b", "a")], ""],
  ["what a removed device brings in cannot remove", [lost, pairs("b", "x"), removes("x", "a")], "a"],
  ["a sandbox counts in its repository", [pairs("a", "s", { kind: "sandbox", repository: "here" })], "a b s"],
  ["and in no other", [pairs("a", "s", { kind: "sandbox", repository: "there" })], "a b"],
  [
    "and speaks for nobody",
    [pairs("a", "s", { kind: "sandbox", repository: "here" }), pairs("s", "x"), removes("s", "b")],
    "a b s",
  ],
  [
    "a teammate neither adds to my devices nor removes one",
    [pairs("a", "t", { kind: "teammate", name: "sam" }), pairs("t", "u"), pairs("t", "b"), removes("t", "b")],
    "a b",
  ],
];

for (const [name, statements, expected] of CASES) {
  test(name, async () => {
    assert.is(devicesOf(await rosterAfter(byHand("a", "b"), statements)), expected);
    assert.is(devicesOf(await rosterAfter(byHand("a", "b"), statements.toReversed(), statements)), expected);
  });
}

test("two devices that are out cannot bring each other back", async () => {
  const [one, other] = [removes("me", "a"), removes("me", "b")];
  const letters = [pairs("a", "b", { undoes: [other.id, "me"] }), pairs("b", "a", { undoes: [one.id, "me"] })];
  assert.is(devicesOf(await rosterAfter([...byHand("a", "b"), one, other], letters)), "");
});

test("a teammate cannot take over or disown the key of another", async () => {
  const own = [["k", "kim"], ["s", "sam"]].map(([key, name]) => pairs("me", key, { kind: "teammate", name }));
  const { theirs, disowned } = await rosterAfter(own, [pairs("k", "s"), pairs("s", "t")], [removes("k", "s")]);
  assert.equal([theirs.get("s"), theirs.get("t"), [...disowned]], ["sam", "sam", []]);
});

test("whatever a stolen device and its own keys sign, in any order, none of them counts once it is removed", async () => {
  const theirs = fc.constantFrom("stolen", "x", "y");
  const anyone = fc.constantFrom("stolen", "x", "y", "a", "b", "me");
  const gone = removes("a", "stolen", { keeps: ["a", "b", "me"] });
  const undoes = fc.subarray([gone.id, "a", "b", "me"]);
  const statement = fc.oneof(
    fc.tuple(theirs, anyone, undoes, fc.constantFrom("device", "sandbox", "teammate"))
      .map(([by, key, undoes, kind]) => pairs(by, key, { undoes, kind, knows: [gone.id], repository: "here" })),
    fc.tuple(theirs, anyone, fc.array(anyone)).map(([by, key, keeps]) => removes(by, key, { keeps })),
  );
  const batches = fc.array(fc.array(statement, { maxLength: 5 }), { maxLength: 4 });
  await holds(fc.asyncProperty(batches, batches, async (before, after) => {
    const roster = await rosterAfter(byHand("a", "b", "stolen"), ...before, [gone], ...after, ...before);
    assert.equal([...roster.own.keys(), ...roster.theirs.keys()].filter((key) => !["a", "b"].includes(key)), []);
  }));
});

test("pairing by hand overrules the removals of a device that is out, also those to come", async () => {
  const own = byHand("a", "b");
  const both = [lost, removes("b", "a")];
  const again = introduction(await rosterAfter(own, both), "me", { kind: "device", key: "a" }, id());
  const roster = await rosterAfter([...own, again], both, [removes("b", "a")]);
  assert.is(devicesOf(roster), "a");
  assert.is(devicesOf(await rosterAfter([...own, again, removal(roster, again, ["me"], id())], both)), "");
});

test("keys go to my devices only, and a teammate learns of no other teammate", async () => {
  const own = [...byHand("a", "b"), ...["s", "k"].map((key) => pairs("me", key, { kind: "teammate", name: key }))];
  const roster = await rosterAfter([...own, removes("me", "b")], [pairs("b", "x")]);
  const keys = [{ record: "r", of: "words", mac: "m", key: "secret" }];
  const writer = {
    key: "me",
    repository: "here",
    roster,
    retired: new Set(),
    ownReaders: ["a"],
    keys,
    senders: new Map(),
  };
  const drafts = draftsOf(writer);
  const readBy = (reader) => drafts.flatMap(({ readers, items }) => readers.includes(reader) ? items : []);
  assert.equal(["a", "b", "s", "x"].map((reader) => readBy(reader).includes(keys[0])), [true, false, false, false]);
  assert.equal(readBy("b"), []);
  assert.not(readBy("s").some(({ key }) => key === "k"));
  assert.equal(readBy("x").map(({ kind, key }) => `${kind} ${key}`), ["removal b", "device x"]);
  const sent = drafts.map(({ readers, items }) => (
    { from: "me", readers, statements: items.filter(({ by }) => by), keys: items.filter(({ mac }) => mac) }
  ));
  assert.equal([untold(drafts, "me", []).length, untold(drafts, "me", sent)], [3, []]);
});

test("a long letter to many is cut into pieces that give every reader every item", () => {
  const readers = ["me", ...Array.from({ length: 70 }, (_, at) => `reader ${at}`)];
  const items = Array.from({ length: 300 }, () => pairs("me", "f".repeat(64)));
  const pieces = inPieces({ readers, items }, "me");
  assert.ok(pieces.every((piece) => piece.readers.length <= 32 && JSON.stringify(piece.items).length < 14_000));
  for (const reader of readers.slice(1)) {
    assert.equal(pieces.flatMap((piece) => piece.readers.includes(reader) ? piece.items : []), items);
  }
});

test("a letter or a statement that was altered is refused", async () => {
  const { seed, publicKey } = signerNamed("laptop");
  const [key, other] = [publicKey, signerNamed("other").publicKey].map((bytes) => bytes.toString("hex"));
  const items = [{ ...pairs(key, other), signature: undefined }];
  const letter = await signLetter({ readers: [key, other], items }, id(), { publicKey: key, seed });
  const read = (value) => readLetter(new TextEncoder().encode(JSON.stringify(value)));
  const [statement] = (await read(letter)).statements;
  assert.ok(await isGenuine(statement));
  assert.not(await isGenuine({ ...statement, kind: "teammate" }));
  assert.not(await isGenuine({ ...statement, by: other }));
  for (const change of [{ from: other }, { readers: [key] }, { statements: [] }]) {
    assert.is(await read({ ...letter, ...change }), undefined);
  }
});

test.run();
