// Which lines `done --branch` ends, and which it leaves.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decideEnding, spellingsOf } from "../../../src/core/lineage/ending.ts";
import { standpointOf, stored, trustList } from "../../support/standpoint.ts";

const on = (branch) => (id, key, after?, more = {}) => stored(id, { key, after, source: { branch }, ...more });
const [vat, other, main] = ["vat", "other", "main"].map(on);
const [own, theirs] = [vat("own", "own", undefined, { age: 9 }), vat("theirs", "colleague")];
const ended = vat("end", "own", own, { task: { title: "Done", outcome: "completed" } });
const [handed, side] = [vat("handed", "colleague", own), vat("side", "mine", own, { age: 1 })];
const unpaired = { trust: trustList({ mine: new Set() }) };

for (
  const [name, records, facts, ends, spares] of [
    ["own lines, that of the position last", [own, vat("b", "mine")], { at: { vat: "own" } }, "b own", ""],
    ["a fork, after its newest side", [own, handed, side], {}, "side", ""],
    ["a teammate's line beside one's own", [own, theirs], {}, "own", "theirs"],
    ["a teammate's line alone", [theirs], {}, "", "theirs"],
    ["a teammate's line that was resumed here", [theirs], { at: { vat: "theirs" } }, "theirs", ""],
    ["work that a teammate has taken over", [own, handed], { at: { vat: "own" } }, "", "handed"],
    ["with no pairs, the only device's", [theirs], unpaired, "theirs", ""],
    ["with no pairs, one's own that went on there", [own, handed, theirs], unpaired, "handed", "theirs"],
    ["with no pairs, two devices'", [theirs, vat("b", "mine")], unpaired, "", "theirs b"],
    ["with no pairs, after one's own has ended", [own, ended, theirs], unpaired, "", "theirs"],
    ["with no pairs, on the default branch", [main("m", "colleague")], { ...unpaired, branch: "main" }, "", "m"],
    ["gone on under another name", [own, other("b", "mine", own)], { at: { vat: "own" } }, "", ""],
    ["a fork with a side on another branch", [own, side, other("b", "mine", own)], {}, "", "side"],
    ["renamed here, by its old name", [own], { at: { other: "own" } }, "", ""],
    ["renamed here, by its new name", [own], { at: { other: "own" }, branch: "other" }, "own", ""],
    ["merged", [own], { merged: new Set(["own"]) }, "", ""],
    ["an untrusted signer's", [vat("b", "stranger")], unpaired, "", ""],
  ]
) {
  test(name, () => {
    const { at = {}, branch = "vat", trust, merged } = facts;
    const positions = new Map(Object.entries(at));
    const found = decideEnding(
      { ...standpointOf(records, { trust }), merged, positions, sharedBranches: ["main"] },
      branch,
    );
    assert.equal([found.ends, found.spares].map((all) => all.map(({ id }) => id).join(" ")), [ends, spares]);
  });
}

test("a name may be a ref of a branch, here or on a remote that the clone has", () => {
  for (const typed of ["refs/heads/a/b", "origin/a/b", "remotes/origin/a/b", "refs/remotes/origin/a/b"]) {
    assert.equal(spellingsOf(typed, ["origin"]), [typed, "a/b"]);
  }
  for (const typed of ["fix/a", "origin/"]) assert.equal(spellingsOf(typed, ["origin"]), [typed]);
});

test.run();
