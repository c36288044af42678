// Files as a power cut leaves them: empty, or full of NULs. `doctor` names each, and its way out is then taken.
import { rmSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { findings, holds, lacks, STATE } from "../support/episodes.ts";
import { held, leave, publish, STORE, sync, team } from "../support/journey.ts";
import { assertSound } from "../support/plain-git.ts";
import { body, World } from "../support/world.ts";

const faults = (machine) => findings(machine, "fault", 10).map(({ message }) => message).join("\n");

function blank(machine, path, content = "") {
  rmSync(machine.path(path));
  machine.write(path, content);
  return path;
}

const objectFile = (machine, name) => `.git/objects/${machine.git("rev-parse", name).replace(/^../, "$&/")}`;

/** Each gives what `doctor` has to name. */
const DAMAGE = {
  "an empty ref": (machine) => blank(machine, `.git/${STORE}`),
  "a ref of NULs": (machine) => blank(machine, `.git/${STORE}`, "\0".repeat(41)),
  "an empty commit": (machine) => blank(machine, objectFile(machine, STORE)),
  "a tree of NULs": (machine) => blank(machine, objectFile(machine, `${STORE}:records`), "\0".repeat(99)),
  "an empty copy of the remote's ref": (machine) => blank(machine, ".git/refs/majordomus/remotes/origin/continuity"),
  "a ref that was removed": (machine) => (rmSync(machine.path(".git", STORE)), STORE),
};

for (const [damage, inflict] of Object.entries(DAMAGE)) {
  test(`after ${damage}, the unsent record is recovered and the line stays whole`, () => {
    const [world, laptop, desktop] = team("laptop", "desktop");
    const [first, unsent] = [leave(laptop, "Sent."), publish(laptop, "Unsent.")];
    const file = inflict(laptop);
    holds(faults(laptop), file, "majordomus sync");
    const { record } = laptop.json("leave", { input: body("After.") }).publish;
    assert.equal([record.parent, held(world.remote).sort()], [unsent, [first, unsent, record.id].sort()]);
    assert.is(desktop.json("arrive").plan.status, "ready");
    laptop.json("doctor");
    assertSound(laptop);
  });
}

test("a record that is lost for good gets no child, and its handover is published again", () => {
  const [world, laptop, desktop] = team("laptop", "desktop");
  const [first, unsent] = [leave(laptop, "Sent."), publish(laptop, "Unsent.")];
  blank(laptop, objectFile(laptop, `${STORE}:records/${unsent}.json`));
  holds(faults(laptop), "majordomus sync");
  sync(laptop);
  laptop.json("doctor");
  laptop.json("decision add Later --why Why");
  assert.is(laptop.json("leave").publish.record.parent, first);
  assert.is(desktop.json("arrive").plan.current_state, "Unsent.");
  assert.equal(world.remote.json("continuity verify").diagnostics, []);
});

for (const [form, content] of [["empty", ""], ["full of NULs", "\0".repeat(200)]]) {
  test(`decisions and questions that are ${form} do not pass for none`, () => {
    const [, laptop] = team("laptop");
    for (const line of ["start Importer", "decision add Cents --why Exact", "question add Which?"]) laptop.json(line);
    const files = ["decisions.md", "open-questions.md"].map((name) => blank(laptop, `${STATE}/${name}`, content));
    holds(faults(laptop), ...files);
    holds(laptop.run("finish --check").stdout, "refused", files[1], "[open_question]");
    const { stdout } = laptop.run("leave", { input: body() });
    holds(stdout, "Published", "Did not travel", ...files);
    lacks(stdout, "Everything travelled");
    for (const file of files) rmSync(laptop.path(file));
    laptop.json("doctor");
  });

  test(`an ignore file that is ${form} is restored`, () => {
    const dev = new World().clone("dev");
    dev.json("handover", { input: body() });
    holds((blank(dev, ".ai/local/.gitignore", content), faults(dev)), ".ai/local/.gitignore");
    dev.json("checkpoint --body On.");
    assert.is(dev.git("status", "--porcelain"), "");
  });
}

test("a truncated key is named, and a new one can be made", () => {
  const dev = new World().clone("dev");
  dev.json("continuity device");
  const path = "../home/.local/state/majordomus/node.json";
  blank(dev, path, dev.read(path).slice(0, 80));
  holds(faults(dev), "node.json", "move it away");
  rmSync(dev.path(path));
  dev.json("continuity device");
  dev.json("doctor");
});

test("a resumed handover that was blanked is written again by the next resume", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  const id = leave(laptop, "Begun.");
  blank(desktop, desktop.json("arrive").handover);
  holds(desktop.json(`arrive --record ${id}`).briefing, "> Begun.");
});

test.run();
