// Random days seldom end another branch's work, so these stories do it in each setting, and after a kill.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { describeFailure, runSteps } from "./story.ts";

const HANDS_OFF = ["laptop setup --hands-off", "desktop setup --hands-off"];
const session = (actor) => ["agent start", "agent prompt", "edit a", "agent reply"].map((step) => `${actor} ${step}`);
const carried = (flags) => [
  "laptop branch zqb1",
  "laptop edit a",
  "laptop commit",
  "laptop edit b",
  `laptop leave ${flags}`,
];
const SAVED = [...HANDS_OFF, "laptop branch zqb1", ...session("laptop")];
const DELETED = ["laptop reset", "laptop switch main", "laptop delete-branch zqb1"];

for (
  const [name, ender, before] of [
    ["private work", "desktop", [...carried("--carry --private"), "desktop task", "desktop edit a"]],
    ["a deleted branch", "laptop", [...carried("--carry"), ...DELETED]],
    ["a deleted branch that was only saved", "laptop", [...SAVED, "laptop commit", "laptop round", ...DELETED]],
    ["another worktree's session", "tree", SAVED],
    ["a fork of saves", "desktop", [
      ...SAVED,
      "desktop take-over laptop",
      ...session("desktop"),
      ...session("laptop"),
      "desktop stash -u",
      "desktop switch main",
    ]],
    ...[8, 16, 24, 32].map((writes) => [
      `saved work, after a kill at write ${writes}`,
      "desktop",
      [...SAVED, `desktop killed ${writes} done-branch zqb1`],
    ]),
  ]
) {
  test(`done --branch ends ${name}`, () => {
    const after = ["laptop", "desktop"].flatMap((actor) => [`${actor} agent start`, `${actor} sync`, `${actor} look`]);
    const outcome = runSteps([...before, `${ender} done-branch zqb1`, ...after]);
    if (outcome.breach) assert.unreachable(describeFailure(outcome));
    assert.match(outcome.transcript.join("\n"), /^(Done on "zqb1"|The work on "zqb1" had ended)/m);
    assert.not.match(outcome.transcript.slice(-after.length * 2).join("\n"), /waiting on "zqb1"|left on "zqb1"/);
  });
}

test.run();
