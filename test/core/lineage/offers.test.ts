import { test } from "uvu";
import * as assert from "uvu/assert";
import { findOffers } from "../../../src/core/lineage/offers.ts";
import { standpointOf, stored } from "../../support/standpoint.ts";

/** Each begins a line. Its id is its signer, with `-away` when it is on another branch than the checkout. */
const heads = (ids) =>
  ids.split(" ").map((id) =>
    stored(id, { key: id.split("-")[0], source: { branch: id.endsWith("-away") ? "topic" : "main" } })
  );

const first = stored("first");
const second = (options) => stored("second", { after: first, ...options });

// The store, where the checkout stands, every trusted offer in order, and those that a plan chooses among.
const ROWS = {
  "my other device comes before a colleague, and this branch before another": [
    heads("colleague-away colleague mine-away mine"),
    undefined,
    "mine mine-away colleague colleague-away",
    "mine",
  ],
  "the newest comes first among equals": [
    [stored("old", { age: 9 }), stored("new", { age: 1 })],
    undefined,
    "new old",
    "new old",
  ],
  "a fresh checkout is offered this device's work on its branch": [
    heads("colleague-away own own-away"),
    undefined,
    "own colleague-away",
    "own",
  ],
  "but not when another device has work there": [heads("own colleague"), undefined, "colleague", "colleague"],
  "this device's continuation is offered to a checkout that is behind it": [
    [first, second({ key: "own" }), ...heads("own")],
    first,
    "second",
    "second",
  ],
  "what the checkout stands on is not offered": [[first, second()], second(), "", ""],
  "nor is completed work": [[first, second({ task: { title: "Done", outcome: "completed" } })], undefined, "", ""],
  "a stranger hides no trusted record": [[first, second({ key: "stranger" })], undefined, "first", "first"],
  "a stranger's record is considered when there is no other, and a retired key's never": [
    heads("stranger-away stranger retired"),
    undefined,
    "",
    "stranger",
  ],
};

for (const [name, [records, at, ...expected]] of Object.entries(ROWS)) {
  test(name, () => {
    const { trusted, deciding } = findOffers(standpointOf(records, { at }));
    assert.equal([trusted, deciding].map((offers) => offers.map(({ id }) => id).join(" ")), expected);
  });
}

test.run();
