// How a store stands to a remote's, and what may be sent there.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { keptBack, lineRelations, storeState, waitingFor } from "../../../src/core/lineage/exchange.ts";

/** One line, in which `b` and `x` each continue `a`, and `c` continues `b`. */
const PARENTS = { b: "a", c: "b", x: "a" };
const store = (ids) => new Map([...ids].map((id) => [id, { id, line: "a", parent: PARENTS[id] }]));

test("a store's state follows from the two sets of records", () => {
  for (
    const [local, remote, state] of [
      ["", undefined, "empty"],
      ["", "", "empty"],
      ["a", undefined, "never_synced"],
      ["a", "", "pending"],
      ["ab", "a", "pending"],
      ["ab", "ba", "in_sync"],
      ["", "a", "behind"],
      ["ab", "ax", "diverged"],
    ]
  ) assert.is(storeState(store(local), remote === undefined ? undefined : store(remote)), state, `${local}, ${remote}`);
});

test("a line's relation follows from which side had its heads", () => {
  for (
    const [local, remote, heads, relation] of [
      ["", "a", "a", "remote_only"],
      ["a", "", "a", "local_only"],
      ["ab", "ab", "b", "equal"],
      ["abx", "abx", "bx", "equal"],
      ["ab", "a", "b", "local_newer"],
      ["ab", "abx", "bx", "remote_newer"],
      ["ab", "ax", "bx", "diverged"],
    ]
  ) assert.is(lineRelations(store(local), store(remote))("a", [...store(heads).values()]), relation);
});

// `b` was left for the remote `private`. The sending, whether b has arrived there, what is kept back and how many wait.
const SENDINGS = {
  "a record for another remote is kept back, with what continues it": [{}, false, "bc", 1],
  "its own remote gets it": [{ remote: "private" }, false, "", undefined],
  "it stays back after it has reached its own": [{}, true, "bc", undefined],
  "unless a person asks for that sync": [{ isAsked: true }, true, "", undefined],
  "asking is not enough before then": [{ isAsked: true }, false, "bc", 1],
  "what the remote holds already keeps nothing back": [{ held: store("ab") }, false, "", undefined],
};

for (const [name, [sending, isDelivered, ...expected]] of Object.entries(SENDINGS)) {
  test(name, () => {
    const addresses = new Map([["b", { remote: "private", isDelivered }]]);
    const kept = keptBack(store("cxba"), addresses, { remote: "public", held: store(""), ...sending });
    assert.equal([[...kept.keys()].sort().join(""), waitingFor(kept, addresses).get("private")], expected);
  });
}

test.run();
