import { test } from "uvu";
import * as assert from "uvu/assert";
import { decideLateStart } from "../../../src/core/briefing/late-start.ts";

const CASES = [
  ["a start that was in time", { briefing: "given", hasBegun: true }, undefined],
  ["a start that was awaited", { moment: "prompt", hasBegun: true }, undefined],
  ["no start, at a tool", {}, "brief"],
  ["no start, at a prompt that is heard", { moment: "prompt" }, "brief"],
  ["no start, at a prompt that is not", { moment: "prompt", isHeard: false }, "open"],
  ["a start that is still running", { moment: "prompt", isHeard: false, briefing: "begun", hasBegun: true }, "open"],
  ["a start that was killed", { briefing: "begun", hasBegun: true }, "brief"],
  ["a briefing that is owed", { briefing: "owed", hasBegun: true, mayBeSubagent: true }, "brief"],
  ["a stop", { moment: "stop", briefing: "owed" }, undefined],
  ["a tool after the end", { briefing: "given" }, undefined],
  ["a prompt after the end", { moment: "prompt", briefing: "given" }, "brief"],
  ["a tool that may be a subagent's", { mayBeSubagent: true }, undefined],
  ["a prompt beside another session", { moment: "prompt", mayBeSubagent: true }, "brief"],
];

for (const [name, seen, expected] of CASES) {
  test(`${name}: ${expected ?? "nothing"}`, () => {
    const usual = { moment: "tool", isHeard: true, hasBegun: false, mayBeSubagent: false };
    assert.is(decideLateStart({ ...usual, ...seen }), expected);
  });
}

test.run();
