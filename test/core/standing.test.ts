// How a piece of work stands, and what can be done about it, from facts alone.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { hasOwnCommits } from "../../src/core/carry/take.ts";
import { decideStanding } from "../../src/core/standing/decide.ts";
import { isElsewhere, isOlder } from "../../src/core/standing/older.ts";
import { decideOverview } from "../../src/core/standing/overview.ts";
import { NOWHERE, WorkReader } from "../../src/core/standing/work.ts";
import { COMMIT, NOW, standpointOf, stored } from "../support/standpoint.ts";

const seen = (work = {}, here = {}) => ({
  work: { record: "r", device: "laptop", whose: "mine", branch: "main", head: COMMIT, ...work },
  here: { branch: "main", ancestry: "same", ...here },
});
const standingOf = (work, here, ...rivals) => decideStanding(seen(work, here), rivals, { now: NOW, remote: "origin" });
const summary = ({ state, code = "-", choices }) => [state, code, ...choices.map((choice) => choice.do)].join(" ");

const code = { record: "r", head: COMMIT, files: 1, commits: 0 };
const [topic, reached, unpushed] = [{ branch: "topic" }, { is_reached: true }, { found_on: NOWHERE }];
const [position, missing] = [{ isPosition: true }, { ancestry: "missing" }];

for (
  const [name, work, here, expected] of [
    ["at this commit", {}, {}, "waiting here resume"],
    ["HEAD has moved on", {}, { ancestry: "ancestor" }, "waiting here resume"],
    ["edits stayed there", { uncommitted: 2 }, {}, "waiting partial resume"],
    ["the same edits are here", { uncommitted: 2 }, { hasSameEdits: true }, "waiting here resume"],
    ["HEAD is behind", {}, { ancestry: "descendant" }, "waiting waiting take"],
    ["pushed, and not fetched", {}, missing, "waiting waiting take"],
    ["on another branch", topic, {}, "waiting waiting take"],
    ["never pushed", unpushed, missing, "waiting not_sent without_code dismiss"],
    ["never pushed, on another branch", { ...topic, ...unpushed }, missing, "waiting not_sent dismiss"],
    ["fetched by hand since", unpushed, { ancestry: "descendant" }, "waiting waiting take"],
    [
      "both sides have commits",
      {},
      { ancestry: "neither", hasOwnCommits: true },
      "waiting waiting merge replace without_code",
    ],
    ["rebased here", {}, { ancestry: "neither", isIntegrated: true }, "waiting here without_code"],
    ["squashed, and its branch is gone", topic, { ancestry: "descendant", isIntegrated: true }, "merged - dismiss"],
    ["a shallow clone", {}, { ancestry: "cut" }, "waiting unknown resume fetch"],
    ["carried", { code }, {}, "waiting waiting take"],
    [
      "never pushed, and only its earlier code was carried, which is lost",
      { ...unpushed, code: { ...code, head: "e".repeat(40), found_on: NOWHERE } },
      {},
      "waiting not_sent without_code dismiss",
    ],
    ["carried, beside edits here", { code }, { hasOwnEdits: true }, "waiting waiting merge"],
    [
      "carried, beside commits here",
      { code },
      { ancestry: "ancestor", hasOwnCommits: true },
      "waiting waiting merge replace",
    ],
    ["carried, and a merge is open here", { code, ...topic }, { unfinished: "merge" }, "waiting waiting"],
    ["carried, and refused by the remote", { code: { ...code, ...unpushed } }, {}, "waiting not_sent resume dismiss"],
    ["it undoes edits sent from here", {}, { hasSentEdits: true }, "waiting here take"],
    ["resumed", reached, position, "here here"],
    ["resumed without its code", { ...reached, code }, position, "here waiting take"],
    ["resumed with its code", { ...reached, code, uncommitted: 1 }, { ...position, carried: "here" }, "here here"],
    ["resumed with part of it", { ...reached, code, uncommitted: 2 }, { ...position, carried: "here" }, "here partial"],
    ["written here, with its edits", { ...reached, uncommitted: 1 }, { ...position, editsGone: 0 }, "here here"],
    ["written here, and stashed", { ...reached, uncommitted: 1 }, { ...position, editsGone: 1 }, "here partial"],
    ["carried from here, and stashed", { ...reached, code, own: true }, position, "here waiting take dismiss"],
    ["reset here since", reached, { ...position, ancestry: "descendant" }, "here unknown"],
    ["continued", { stage: "continued" }, {}, "continued -"],
    ["continued without its code", { stage: "continued", code }, {}, "continued waiting take dismiss"],
    ["passed over", { stage: "passed_over" }, {}, "passed_over here resume"],
    ["done", { stage: "done", code }, missing, "done -"],
    ["merged", { stage: "merged" }, missing, "merged -"],
    ["private", { stage: "private" }, {}, "private -"],
    ["from a retired key", { whose: "untrusted" }, {}, "untrusted - dismiss"],
    ["from an unlisted key", { whose: "untrusted", has_unlisted: true }, {}, "untrusted - dismiss trust"],
    [
      "a newer list may have it",
      { whose: "untrusted", has_unlisted: true },
      { newerListOn: "origin" },
      "untrusted - fetch dismiss",
    ],
  ]
) test(`${name}: ${expected}`, () => assert.is(summary(standingOf(work, here)), expected));

test("a command has all its steps, and quotes what it names", () => {
  const work = { code: { ...code, found_on: "my laptop" }, ...topic };
  assert.is(
    standingOf(work, { folder: "/srv/my tree" }).choices[0].command,
    "cd '/srv/my tree' && majordomus arrive --take --record r --remote 'my laptop'",
  );
  assert.is(
    standingOf({ code: { ...code, found_on: "origin" } }, { branch: undefined, strandsCommits: true }).choices[0]
      .command,
    "git branch before-r && majordomus arrive --take --record r",
  );
});

test("both sides of a fork have the same choices", () => {
  const theirs = seen({ record: "theirs", code }, { ancestry: "neither", hasOwnCommits: true });
  const ours = seen({ record: "ours", whose: "this_device", ...reached }, position);
  const [one, other] = [[theirs, ours], [ours, theirs]].map(([{ work, here }, rival]) => standingOf(work, here, rival));
  assert.equal([summary(one), other.choices], ["forked waiting merge replace keep", one.choices]);
});

test("the store says which records have gone on, forked, been passed over or ended", () => {
  const root = stored("root");
  const [left, right] = ["left", "right"].map((id) => stored(id, { after: root }));
  const end = stored("end", { after: left, task: { id: "t", title: "Import", outcome: "completed" } });
  const stages = (records, options) => {
    const standpoint = standpointOf(records, options);
    const all = [...standpoint.graph.records.values()].map((record) => new WorkReader(standpoint).of(record));
    return all.map(({ stage, rivals }) => stage ?? `open${rivals ? ` beside ${rivals}` : ""}`);
  };
  assert.equal(stages([root, left, right]), ["continued", "open beside right", "open beside left"]);
  assert.equal(stages([root, left, right], { passedOver: ["right"] }), ["continued", "open", "passed_over"]);
  assert.equal(stages([root, left, right, end], { passedOver: ["right"] }), ["done", "done", "done", "done"]);
  assert.equal(stages([root, left, right, end]), ["done", "done", "done", "done"]);
});

test("nothing is said to be waiting only as of a sync that worked", () => {
  const overview = (facts) => decideOverview({ branch: "main", waiting: [], more: 0, hasRemote: true, ...facts });
  for (
    const [facts, headline, choices] of [
      [{ lastSync: { minutesAgo: 5 } }, /^Nothing is waiting, as of the last sync, 5 min ago/, []],
      [{}, /never synced/, ["sync"]],
      [{ lastSync: { minutesAgo: 5, hasFailed: true } }, /not known/, ["sync"]],
      [{ hasRemote: false }, /no remote/, []],
      [{ lastSync: { minutesAgo: 5 }, current: standingOf({ ...reached, code }, position) }, /not been taken/, [
        "take",
      ]],
    ]
  ) {
    assert.match(overview(facts).headline, headline);
    assert.equal(overview(facts).choices.map((choice) => choice.do), choices);
  }
});

test("code that waits for the work here comes before older work that is unrelated, and after newer", () => {
  const current = { ...standingOf({ ...reached, code }, position), age_minutes: 60 };
  const firstBeside = (age_minutes) => {
    const waiting = [{ ...standingOf({ record: "other" }), age_minutes }];
    return decideOverview({ branch: "main", current, waiting, more: 0 }).choices[0].record;
  };
  assert.equal([firstBeside(90), firstBeside(30)], ["r", "other"]);
});

test("the way back to parked edits is no advice", () => {
  const waiting = [standingOf({ ...topic, ...reached, code })];
  const { choices, way_back } = decideOverview({ branch: "main", waiting, more: 0, parked: ["r"] });
  assert.equal([choices, way_back], [[], waiting[0].choices]);
});

test("work is older once it is stale, or clearly before the last work here, unless it goes on from this branch", () => {
  const ago = (minutes) => NOW.getTime() - minutes * 60_000;
  for (
    const [age, worked, expected] of [
      [99, 200, false],
      [100, 200, true],
      [50, 48, true],
      [50, 49.5, false],
      [-90, 0, false],
    ]
  ) {
    const work = { published_at: new Date(ago(age)).toISOString() };
    assert.is(isOlder(work, { now: NOW, staleMinutes: 100, workedAt: ago(worked) }), expected, `${age} ${worked}`);
  }
  const owns = [undefined, { later: { record: "r" } }, { rivals: ["r"] }];
  assert.equal(owns.map((own) => isElsewhere(seen(topic).work, "main", own)), [true, false, false]);
});

test("a branch's commits are its own unless they were sent away, or only pulled", () => {
  for (
    const [facts, expected] of [
      [{ relation: "diverged" }, true],
      [{ relation: "diverged", wasHandedOver: true }, true],
      [{ relation: "diverged", wasCarried: true }, false],
      [{ relation: "ahead", wasCarried: true }, false],
      [{ relation: "ahead", wasPushed: true, wasHandedOver: true }, true],
      [{ relation: "diverged", wasPushed: true, wasHandedOver: true, wasMadeHere: true }, false],
      [{ relation: "diverged", wasPushed: true }, true],
      [{ relation: "diverged", wasPushed: true, carriedCommits: 1 }, false],
      [{ relation: "diverged", wasPushed: true, carriedCommits: 1, wasMadeHere: true }, true],
      [{ relation: "unknown", wasPushed: true, wasMadeHere: true }, false],
      [{ relation: "unknown" }, true],
    ]
  ) assert.is(hasOwnCommits(facts), expected, JSON.stringify(facts));
});

test.run();
