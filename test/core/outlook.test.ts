import { test } from "uvu";
import * as assert from "uvu/assert";
import { decideAnswer } from "../../src/core/outlook/decide.ts";
import { pushesAfter } from "../../src/core/outlook/facts.ts";
import { outlookRows } from "../../src/core/outlook/wording.ts";

const NOW = new Date("2026-05-04T12:00:00Z");
const at = "2026-05-04T09:00:00Z";
const [TAKEN, REFUSED] = [true, false].map((taken) => ({ taken, at }));
const DESK = { name: "desk", heard_at: at, paired_back: true };
const NOTHING = { handover: false, records: 0, commits: 0, files: 0 };
const CHECK = "majordomus sync --check";

const remote = (pushes, outcome = "ok") => ({ remote: { name: "origin", last_sync: { at, outcome }, pushes } });
const outlook = (changes) => ({
  ...remote({ saves: TAKEN, code: TAKEN }),
  hands_off: true,
  sends_code: true,
  unsent: NOTHING,
  is_watched: false,
  devices: [DESK],
  ...changes,
});

const UNSEEN = { hooks: { arrives: "unknown", reason: "never observed" } };
const EDITED = { unsent: { ...NOTHING, files: 2 } };

const CASES = [
  [{}, {}, "yes", "\"desk\", as of the last sync (3 hours ago)"],
  [{ ...EDITED, is_watched: true }, {}, "yes", "by itself"],
  [{ devices: [{ name: "tablet" }, DESK] }, {}, "yes", "to \"desk\","],
  [{ remote: undefined }, {}, "no", "no remote"],
  [remote({ saves: TAKEN, code: TAKEN }, "unreachable"), {}, "no", "could not be reached", CHECK],
  [remote({}, "rejected"), {}, "no", "did not take", CHECK],
  [remote({ records: REFUSED, saves: TAKEN, code: TAKEN }), {}, "no", "did not take the last push (3 hours", CHECK],
  [remote({ saves: REFUSED }), {}, "no", "refused autosaves", CHECK],
  [remote({ saves: TAKEN, code: REFUSED }), {}, "no", "refused code", CHECK],
  [remote({ records: TAKEN }), {}, "unknown", "takes autosaves and code", CHECK],
  [remote({ saves: TAKEN }), {}, "unknown", "takes code", CHECK],
  [{ hands_off: false, devices: [] }, {}, "no", "nothing goes by itself", "majordomus setup --hands-off"],
  [{ sends_code: false }, {}, "no", "code is not sent", "git config majordomus.carry true"],
  [{ ...remote({}), devices: [] }, UNSEEN, "no", "No device is paired", "majordomus pair"],
  [{ devices: [{ name: "desk" }] }, {}, "unknown", "never been heard from", "majordomus sync"],
  [{ devices: [{ name: "desk", heard_at: at }] }, {}, "unknown", "not known to have paired", "majordomus sync"],
  [{ devices: [{ ...DESK, paired_back: false }] }, {}, "no", "had not paired back", "majordomus sync"],
  [{}, UNSEEN, "unknown", "never observed"],
  [EDITED, { save: { arrives: "no", reason: "a secret stayed" } }, "no", "a secret stayed"],
  [EDITED, {}, "no", "unsent", "majordomus continuity auto-sync"],
  [{}, { hasFault: true }, "unknown", "A fault"],
];

for (const [changes, trouble, arrives, words, command] of CASES) {
  test(`${arrives}: ${words}`, () => {
    const answer = decideAnswer(outlook(changes), trouble, NOW);
    assert.equal([answer.arrives, answer.command], [arrives, command]);
    assert.match(answer.reason, words);
  });
}

test("a sync changes what is known only of the kinds that it pushed, unless the remote has become stricter", () => {
  const refused = { taken: false, at: "later" };
  const after = (saves) => pushesAfter({ records: TAKEN, saves }, { saves: false }, "later");
  assert.equal(after(REFUSED), { records: TAKEN, saves: refused, code: undefined });
  assert.equal(after(TAKEN), { records: undefined, saves: refused, code: undefined });
});

test("names from records cannot add a row or drive the terminal", () => {
  const name = "x\n\x1b[2JRemote";
  const rows = outlookRows(
    outlook({ devices: [{ ...DESK, name }], last_save: { at, branch: name, sent: "all" } }),
    NOW,
  );
  assert.is(rows.join("\n").split("\n").length, 4);
  assert.not(rows.join("").includes("\x1b"));
});

test.run();
