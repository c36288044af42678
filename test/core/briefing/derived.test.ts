import { test } from "uvu";
import * as assert from "uvu/assert";
import { derivedParts } from "../../../src/core/briefing/derived-parts.ts";
import { derivedCheckpoint, derivedHandover, objectiveIn } from "../../../src/core/briefing/derived.ts";
import { readSections } from "../../../src/core/handover/sections.ts";

const handover = (state, objective = "Ship it.") =>
  `# Objective\n${objective}\n\n# Current State\n${state}\n\n# Next Action\nWrite its tests.\n`;

const PLACE = "On branch main at 06e1963d75ec, working tree clean.";
const IDLE = {
  branch: "main",
  head: "06e1963d75ec",
  changed: [],
  commits: [],
  committed: [],
  questions: [],
  decisions: [],
};
const BUSY = {
  ...IDLE,
  changed: ["a.ts"],
  since: "the session began",
  commits: ["06e1963d75ec Parse"],
  committed: ["b.ts", "c.ts"],
  finished: ["Read the format"],
  task: { title: "Importer", outcome: "active" },
  checkpoint: { created_at: "Monday", body: "Totals pass.\n\n  Refunds fail.", isHistory: false },
  questions: ["Which port?"],
  decisions: ["Whole cents"],
};
const written = (isHistory) => ({ created_at: "Sunday", body: handover("Begun.\n\nHalf done."), isHistory });
const NOTHING = { commits: [], committed: [], finished: [], task: undefined, checkpoint: undefined, state: undefined };

test("what is derived is read back into the same parts", () => {
  const { commits, committed, finished, task, checkpoint } = BUSY;
  const parts = { ...NOTHING, commits, committed, finished, task, checkpoint: checkpoint.body };
  assert.equal(derivedParts(derivedCheckpoint(BUSY)), parts);
  assert.equal(derivedParts(derivedHandover(BUSY, written(false))), {
    ...parts,
    state: { text: "Begun.\n\nHalf done.", created_at: "Sunday" },
  });
  assert.equal(derivedParts(derivedCheckpoint({ ...IDLE, branch: undefined, head: undefined })), NOTHING);
});

test("no commits are not counted, and a task that is the Objective is not named again", () => {
  const derived = derivedHandover({ ...IDLE, since: BUSY.since, task: BUSY.task }, undefined);
  const { objective, current_state } = readSections(derived);
  assert.equal([objective, current_state], ["Importer", PLACE]);
});

test("a state that is history is repeated under its first date, however often, and its Next Action never", () => {
  const first = derivedHandover(IDLE, written(true));
  const second = derivedHandover(IDLE, { created_at: "Friday", body: first, isHistory: false });
  assert.is(second, first);
  assert.match(first, "As the handover of Sunday had it:\nBegun.");
  assert.not.match(first, "Write its tests.");
});

test("what earlier releases derived is read too", () => {
  const state = `${PLACE}\n0 commits since the episode began.\n\nAs the handover of Sunday had it:\n> Begun.`;
  assert.equal(derivedParts(handover(state)), { ...NOTHING, state: { text: "Begun.", created_at: "Sunday" } });
  assert.is(objectiveIn(handover(state, "The task is: Importer")), "Importer");
});

test("someone's own words are never taken for ours", () => {
  assert.is(derivedParts(handover("On branch main, working tree clean.\nBegun.")), undefined);
  assert.is(derivedParts(handover(`${PLACE}\nBegun.\n\nHalf done.`)).state.text, "Begun.\n\nHalf done.");
});

test.run();
