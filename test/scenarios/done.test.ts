// `done` while work waits elsewhere: what it takes in, what it ends, and what it says is left.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { carry, codeOn } from "../support/code.ts";
import { holds, lacks, ledger } from "../support/episodes.ts";
import { leave, team } from "../support/journey.ts";
import { paste } from "../support/private.ts";

const ALL_ENDED = "No machine will be offered this work.";
const offered = (machine) => machine.json("sync").resumable.map(({ id }) => id);

/** The laptop has a task, and the desktop has taken its work further. */
function continued(onLaptop, onDesktop) {
  const [, laptop, desktop] = team("laptop", "desktop");
  for (const line of ["start Rounding --scope src", ...onLaptop]) laptop.json(line);
  leave(laptop, "Begun.");
  desktop.json("arrive");
  for (const line of onDesktop) desktop.json(line);
  return { laptop, desktop, record: leave(desktop, "Further.") };
}

function refusedFor(code, { laptop, record }) {
  const { unmet } = laptop.json("done", { status: 10 });
  assert.equal(unmet.map((breach) => breach.code), [code]);
  assert.equal([offered(laptop), ledger(laptop, "continuity.resumed")], [[record], []]);
  return unmet[0].message;
}

test("a done that is refused for this checkout's question or scope leaves the waiting work as it is", () => {
  refusedFor("open_question", continued(["question add Refunds?"], []));
  const strayed = continued([], []);
  strayed.laptop.write("stray.txt", "1");
  refusedFor("scope", strayed);
});

test("a question in the waiting work refuses it too, and the advice leads to the end", () => {
  const found = continued([], ["question add Refunds?"]);
  const { laptop } = found;
  paste(laptop, refusedFor("open_question", found), /majordomus arrive.*/);
  laptop.json("question resolve Refunds --answer Same");
  holds(laptop.run("done").stdout, ALL_ENDED);
});

test("a question that the waiting work answers is not in the way", () => {
  const { laptop } = continued(["question add Refunds?"], ["question resolve Refunds --answer Same"]);
  holds(laptop.run("done").stdout, ALL_ENDED);
});

for (const ender of ["laptop", "desktop", "third"]) {
  test(`done on the ${ender} ends both sides of a fork, and keeps the code that nobody took`, () => {
    const [world, laptop, desktop, third] = team("laptop", "desktop", "third");
    for (const machine of [laptop, desktop, third]) machine.git("switch", "-q", "-c", "vat");
    leave(laptop, "Begun.");
    desktop.json("arrive");
    const machines = { laptop, desktop, third };
    const sides = ["laptop", "desktop"].map((name) => {
      machines[name].write(`${name}.txt`, name);
      return [name, carry(machines[name])];
    });
    const { stdout } = machines[ender].run("done Over");
    holds(stdout, ALL_ENDED);
    assert.equal([...Object.values(machines).flatMap(offered), ...codeOn(world.remote)], []);
    for (const [name, record] of sides.filter(([name]) => name !== ender)) {
      holds(stdout, `refs/majordomus/backup/${record}`);
      assert.is(machines[ender].git("show", `refs/majordomus/backup/${record}:${name}.txt`), name);
    }
  });
}

test("done names other work on its branch that it does not end, and how to end that", () => {
  const [, laptop, desktop, third] = team("laptop", "desktop", "third");
  for (const machine of [laptop, desktop]) machine.git("switch", "-q", "-c", "vat");
  leave(laptop, "One way.");
  const other = leave(desktop, "Another way.");
  const { stdout } = laptop.run("done");
  holds(stdout, other.slice(0, 12));
  lacks(stdout, ALL_ENDED);
  paste(laptop, stdout, /majordomus arrive --take --record \w+/);
  holds(laptop.run("done").stdout, ALL_ENDED);
  assert.equal(offered(third), []);
});

test.run();
