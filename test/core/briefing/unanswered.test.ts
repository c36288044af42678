// Which hook events left neither their record nor a reason.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { unansweredEvents } from "../../../src/core/briefing/unanswered.ts";

const about = (event) => (provider_event, more = {}) => ({ event, provider_event, provider_session: "p", ...more });
const [received, skipped, failed] = ["received", "skipped", "failed"].map((word) => about(`provider.event.${word}`));
const begun = [received("start"), { event: "session.started", session: "s", provider_session: "p" }];

const ROWS = {
  "a start that opened an episode": [begun, {}],
  "a start that opened none": [[received("start")], { start: 1 }],
  "a second start of an open episode": [[...begun, received("start")], {}],
  "a start after its episode closed": [[...begun, { event: "session.closed", session: "s" }, received("start")], {
    start: 1,
  }],
  "an end with no episode": [[received("end")], {}],
  "an end that left no handover": [[...begun, received("end")], { end: 1 }],
  "an end that said why it left none": [[...begun, received("end"), skipped("end")], {}],
  "two compactions with no checkpoint": [[received("compact"), received("compact")], { compact: 2 }],
  "a checkpoint after them": [[received("compact"), received("compact"), { event: "task.checkpoint" }], {}],
};

for (const [name, [ledger, counts]] of Object.entries(ROWS)) {
  test(name, () => {
    assert.equal(Object.fromEntries(unansweredEvents(ledger).map(({ event, count }) => [event, count])), counts);
  });
}

test("a run is dated by its first event, and explained by its last failure", () => {
  const attempt = (ts, reason) => [received("compact", { ts }), failed("compact", { reason })];
  assert.equal(unansweredEvents([...attempt("monday", "locked"), ...attempt("tuesday", "disk full")]), [
    { event: "compact", count: 2, since: "monday", failure: "disk full" },
  ]);
});

test.run();
