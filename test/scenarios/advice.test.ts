// Whatever `arrive` advises is pasted into a shell as it stands, and has to end in a resume.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, lacks } from "../support/episodes.ts";
import { codes, leave, merge, team } from "../support/journey.ts";
import { putOnPath } from "../support/terminal.ts";

/** Gives the advice, once it has worked. */
function followAdvice(machine, record) {
  const { stdout, status } = machine.run("arrive");
  assert.is(status, 10, stdout);
  const [, advice] = /^Next.*:\n(?:.*:\n)? +(.*)/m.exec(stdout);
  const pasted = putOnPath(machine).exec(["sh", "-c", advice]);
  assert.is(pasted.status, 0, `${advice}\n${pasted.stdout}${pasted.stderr}`);
  if (record) holds(pasted.stdout, `Resumed record ${record.slice(0, 12)}`);
  return stdout;
}

const SITUATIONS = {
  "has never seen the branch": () => {},
  "has fetched the branch": (machine) => machine.git("fetch", "-q"),
  "is on the branch, with no upstream": (machine) => machine.git("switch", "-qc", "feature"),
  "is on the branch, which follows main": (machine) =>
    machine.git("switch", "-qc", "feature", "--track", "origin/main"),
  "has fetched, and has an older copy of the branch": (
    machine,
  ) => (machine.git("branch", "feature"), machine.git("fetch", "-q")),
  "has the branch in another worktree": (machine) =>
    machine.git("worktree", "add", "-q", "-b", "feature", "../other one"),
  "fetches main alone": (machine) => machine.git("remote", "set-branches", "origin", "main"),
  "has the branch on two remotes": (machine) =>
    machine.git("remote", "add", "-f", "copy", machine.git("remote", "get-url", "origin")),
};

const [world, laptop] = team("laptop");
laptop.git("switch", "-qc", "feature");
laptop.commit({ "a.txt": "1" });

for (const [at, [situation, arrange]] of Object.entries(SITUATIONS).entries()) {
  test(`the advice works in a clone that ${situation}`, () => {
    world.remote.git("update-ref", "-d", "refs/heads/feature");
    const machine = world.clone(`clone-${at}`);
    laptop.commit({ "a.txt": situation });
    merge(laptop);
    const record = leave(laptop, situation);
    arrange(machine);
    followAdvice(machine, record);
  });
}

test("a device that was enrolled since the last fetch is cured by git fetch, and its work is not hidden", () => {
  const [world, laptop, desktop] = team("laptop", "desktop");
  laptop.git("switch", "-qc", "feature");
  merge(laptop);
  leave(laptop, "Begun.");
  desktop.git("fetch", "-q");
  desktop.git("switch", "-q", "feature");
  const tablet = world.clone("tablet");
  tablet.json("continuity trust add");
  merge(tablet);
  tablet.git("switch", "-q", "feature");
  tablet.json("arrive");
  const record = leave(tablet, "Continued.");

  assert.equal(codes(desktop.json("arrive").plan.warnings), ["continued_by_unlisted"]);
  laptop.json("continuity sync");
  holds(briefed(laptop, "a"), "has continued it", "git fetch origin");
  lacks(followAdvice(laptop), "trust add");
  assert.is(laptop.json("arrive").plan.record.id, record);
  lacks(briefed(laptop, "a"), "has continued it");
});

test.run();
